/** Names the elements and attributes in use, as MDN's compatibility data names them. */

const TAG = /<([a-z][\w-]*)((?:"[^"]*"|[^">])*)>/g;
const ATTRIBUTE = /([\w-]+)(?:="([^"]*)")?/g;

/** Gives `{feature, line}` for each use in a page. */
export function markupFeatures(text) {
  return [...text.matchAll(TAG)].flatMap(({ 1: tag, 2: attributes, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const features = [...attributes.matchAll(ATTRIBUTE)].flatMap(([, name, value]) =>
      attributeFeatures(tag, name, value),
    );
    return [`html.elements.${tag}`, ...features].map((feature) => ({ feature, line }));
  });
}

export function attributeFeatures(tag, name, value) {
  const attributes = [`html.global_attributes.${name}`, `html.elements.${tag}.${name}`];
  if (!value) return attributes;
  // The data files a value either way: `link.rel.preload`, but `input.type_week`.
  return attributes.flatMap((feature) => [feature, `${feature}.${value}`, `${feature}_${value}`]);
}
