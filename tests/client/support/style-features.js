/** Names what a style sheet uses, as MDN's compatibility data names it. */

import { parse, walk } from "css-tree";
import { partsOf } from "./floor.js";

/** Functions are filed by the type that they give, as in `css.types.color.light-dark`. */
const TYPES = ["css.types", ...partsOf("css.types").map((type) => `css.types.${type}`)];
const NESTING = "css.selectors.nesting";
const STYLE_QUERIES = "css.at-rules.container.style_queries_for_custom_properties";

/** Gives `{feature, line, prefixes}` for each use. `context` is css-tree's, such as `selectorList`. */
export function styleFeatures(text, context = "stylesheet") {
  const uses = [];
  // The parser takes a nested rule without `&` for a broken declaration.
  const onParseError = (error, unread) => {
    if (!unread?.value.includes("{")) throw error;
    uses.push({ feature: NESTING, line: error.line });
  };
  const options = { context, positions: true, parseCustomProperty: true, onParseError };
  walk(parse(text, options), function (node) {
    const prefixes = prefixesBeside(this.declaration ?? node, this.block);
    for (const feature of featuresOf(node, this)) {
      uses.push({ feature, line: node.loc.start.line, prefixes });
    }
  });
  return uses;
}

function featuresOf(node, { rule, atrule, atrulePrelude, declaration, function: call }) {
  const nesting = rule ? [NESTING] : [];
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Rule":
      return nesting;
    case "Atrule":
      return [...nesting, `css.at-rules.${node.name}`];
    case "NestingSelector":
      return [NESTING];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Feature":
      return [`css.at-rules.${node.kind}.${node.name}`];
    case "FeatureFunction":
      return node.feature === "style" ? [STYLE_QUERIES] : [];
    case "Declaration":
      return atrulePrelude ? [] : declarationFeatures(node, rule ? undefined : atrule);
    case "Identifier":
      if (atrulePrelude) return [];
      if (!call) return [`${property}.${node.name}`];
      return colourFeatures(call.name, node.name);
    case "Function":
      return [`${property}.${node.name}`, ...TYPES.map((type) => `${type}.${node.name}`)];
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    default:
      return [];
  }
}

function declarationFeatures({ property, value }, atrule) {
  if (atrule?.name === "font-face") return [`css.at-rules.font-face.${property}`];
  const hasAltText = property === "content" && value.children.some((part) => part.value === "/");
  return [`css.properties.${property}${hasAltText ? ".alt_text" : ""}`];
}

function colourFeatures(call, keyword) {
  if (keyword === "from") return [`css.types.color.${call}.relative_syntax`];
  return keyword === "in" ? [`css.types.gradient.${call}.interpolation_color_space`] : [];
}

/** The prefixes with which a block also declares a property. */
function prefixesBeside({ property }, block) {
  const declared = block?.children.toArray().map((sibling) => sibling.property) ?? [];
  return ["-webkit-", "-moz-"].filter((prefix) => declared.includes(prefix + property));
}
