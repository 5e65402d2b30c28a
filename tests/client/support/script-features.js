/**
 * Names what scripts use, as MDN's compatibility data names it. It asks TypeScript what each
 * object is, since a name alone cannot tell an array's `map` from an iterator's.
 */

import { join } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { entryOf, lacking, partsOf } from "./floor.js";
import { attributeFeatures } from "./markup-features.js";
import { styleFeatures } from "./style-features.js";

const OPTIONS = { allowJs: true, checkJs: true, strict: true, noEmit: true, types: [] };
const HOMES = ["api", "javascript.builtins", "javascript.builtins.Intl"];
const SELECTING = ["querySelector", "querySelectorAll", "closest", "matches"];

/** Gives `{feature, file, line}` for each use in some files of a folder. */
export function scriptFeatures(folder, files) {
  const api = new API();
  try {
    const rootFiles = files.map((file) => join(folder, file));
    const createPrograms = [{ rootFiles, compilerOptions: OPTIONS }];
    const [{ program, checker }] = api.createSnapshot({ createPrograms }).getProjects();
    return files.flatMap((file) => {
      const source = program.getSourceFile(join(folder, file));
      const uses = [];
      const visit = (node) => {
        for (const feature of [...syntaxFeatures(node), ...apiFeatures(node, checker)]) {
          const { line } = source.getLineAndCharacterOfPosition(node.getStart());
          uses.push({ feature, file, line: line + 1 });
        }
        node.forEachChild(visit);
      };
      visit(source);
      return uses;
    });
  } finally {
    api.close();
  }
}

function syntaxFeatures(node) {
  switch (node.kind) {
    case SyntaxKind.RegularExpressionLiteral:
      return patternFeatures(.../^\/(.*)\/(\w*)$/.exec(node.text).slice(1));
    case SyntaxKind.ImportAttributes:
      return ["javascript.statements.import.import_attributes"];
    case SyntaxKind.ImportKeyword:
      return node.parent.arguments?.[1] ? ["javascript.operators.import.options_parameter"] : [];
    case SyntaxKind.VariableDeclarationList:
      return /^(await )?using /.test(node.getText()) ? ["javascript.statements.using"] : [];
    default:
      return [];
  }
}

function patternFeatures(pattern = "", flags = "") {
  const names = pattern.match(/\(\?<\w+>/g) ?? [];
  return [
    flags.includes("v") && "javascript.builtins.RegExp.unicodeSets",
    /\(\?[ims-]+:/.test(pattern) && "javascript.regular_expressions.modifier",
    new Set(names).size < names.length &&
      "javascript.regular_expressions.named_capturing_group.duplicate_named_capturing_groups",
  ].filter(Boolean);
}

function apiFeatures(node, checker) {
  switch (node.kind) {
    case SyntaxKind.Identifier:
      return globalFeatures(node, checker);
    case SyntaxKind.PropertyAccessExpression:
      return memberFeatures(node.expression, node.name.text, checker);
    case SyntaxKind.BindingElement:
      return memberFeatures(node.parent, (node.propertyName ?? node.name)?.text, checker);
    case SyntaxKind.CallExpression:
    case SyntaxKind.NewExpression:
      return callFeatures(node.expression, [...(node.arguments ?? [])], checker);
    default:
      return [];
  }
}

function globalFeatures(node, checker) {
  const { text, parent } = node;
  const homes = ["api", "api.Window", "javascript.builtins"];
  const features = homes.map((home) => `${home}.${text}`).filter(isAbove);
  if (features.length === 0 || parent.name === node || parent.propertyName === node) return [];
  return isOurs(checker.getSymbolAtLocation(node)) ? [] : features;
}

function isOurs(symbol) {
  return symbol?.declarations.some(({ path }) => !/\/lib\.[\w.]+\.d\.ts$/.test(path));
}

/** Every name under which something above the floor is filed, which spares most look-ups of types. */
const NEW_NAMES = new Set(
  HOMES.flatMap((home) => partsOf(home).map((owner) => `${home}.${owner}`))
    .flatMap((owner) => [owner, ...partsOf(owner).map((member) => `${owner}.${member}`)])
    .filter((feature) => [feature, ...optionsOf(feature)].some(isAbove))
    .map((feature) => feature.replace(/.*\.|_static$/g, "")),
);

function memberFeatures(object, name, checker) {
  if (!NEW_NAMES.has(name)) return [];
  const type = checker.getNonNullableType(checker.getTypeAtLocation(object));
  if (isOurs(type.getProperty(name))) return [];
  // A static member is filed under the object's own name, as in `URL.canParse`.
  const owners = [object.text, ...lineage(type, checker)].flatMap((owner) =>
    HOMES.map((home) => `${home}.${owner}`),
  );
  const features = owners.flatMap((owner) => [`${owner}.${name}`, `${owner}.${name}_static`]);
  if (["window", "globalThis"].includes(object.text)) features.push(`api.${name}`);
  return features.filter(entryOf).slice(0, 1);
}

/** The names of a type and of all that it extends, nearest first. */
function lineage(type, checker) {
  if (type.isUnionType() || type.isIntersectionType()) {
    return type.getTypes().flatMap((part) => lineage(part, checker));
  }
  const symbol = checker.getApparentType(type).getSymbol();
  if (!symbol) return [];
  const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
  const name = symbol.name.replace(/^Readonly|(?<=.)(Constructor|Object)$/, "");
  return [name, ...bases.flatMap((base) => lineage(base, checker))];
}

/** What a call names in its arguments: elements, attributes, events, selectors and options. */
function callFeatures(callee, args, checker) {
  const name = (callee.name ?? callee).text;
  const [first, second] = args.map(literalOf);
  if (name === "RegExp") return patternFeatures(first, second);
  if (first && ["el", "createElement"].includes(name)) return elementFeatures(first, args, checker);
  if (first && /^(set|toggle)Attribute$/.test(name)) return anyAttributeFeatures(first, second);
  if (first && name === "addEventListener") {
    if (callee.expression) return memberFeatures(callee.expression, `${first}_event`, checker);
    return [`api.Window.${first}_event`];
  }
  if (first && SELECTING.includes(name)) {
    return styleFeatures(first, "selectorList").map(({ feature }) => feature);
  }
  const keys = args.flatMap(({ properties = [] }) => [...properties].map((key) => key.name?.text));
  if (keys.length === 0 || !callee.name) return [];
  return memberFeatures(callee.expression, name, checker)
    .flatMap(optionsOf)
    .filter((option) => keys.some((key) => option.endsWith(`_${key}_parameter`)));
}

function elementFeatures(tag, [, props], checker) {
  const values = new Map(
    [...(props?.properties ?? [])].map((prop) => [prop.name?.text, literalOf(prop.initializer)]),
  );
  // By their type, since they may be spread from elsewhere.
  const names = props ? checker.getTypeAtLocation(props).getProperties() : [];
  const features = names.flatMap(({ name }) =>
    name.startsWith("on")
      ? ["Element", "HTMLElement"].map((owner) => `api.${owner}.${name.slice(2)}_event`)
      : attributeFeatures(tag, name, values.get(name)),
  );
  return [`html.elements.${tag}`, ...features];
}

/** The element is not known, so its attribute counts only if it is too new for all that have it. */
function anyAttributeFeatures(name, value) {
  const features = partsOf("html.elements").flatMap((tag) => attributeFeatures(tag, name));
  const known = [...new Set(features)].filter(entryOf);
  return [...(known.every(isAbove) ? known : []), `html.global_attributes.${name}.${value}`];
}

function optionsOf(feature) {
  return partsOf(feature).flatMap((part) => {
    const option = `${feature}.${part}`;
    return part.endsWith("_parameter") ? [option, ...optionsOf(option)] : [];
  });
}

function literalOf(node) {
  return node?.kind === SyntaxKind.StringLiteral ? node.text : undefined;
}

function isAbove(feature) {
  return lacking(feature).length > 0;
}
