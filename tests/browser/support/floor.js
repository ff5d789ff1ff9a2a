// The oldest browsers that the site works in, and the lint rules that keep it so.
import compat from "@mdn/browser-compat-data/forLegacyNode";

export const FLOOR = { safari: 16, safari_ios: 16, firefox: 121, chrome: 117 };

/** Whether one of MDN's features is there at the floor. Partial support counts. */
export function isAtFloor({ __compat: { support } }) {
  const isPlain = ({ prefix, alternative_name, flags }) => !prefix && !alternative_name && !flags;
  return Object.entries(FLOOR).every(([browser, version]) =>
    [support[browser]].flat().some((span) => isPlain(span) && parseFloat(String(span.version_added).replace("≤", "")) <= version),
  );
}

/** A call does not say what it is called on, so a name is too new only if every feature of that name is. */
function tooNew(features) {
  const known = features.filter(([, feature]) => feature.__compat).map(([name, feature]) => [name.replace(/_static$/, ""), feature]);
  const old = new Set(known.filter(([, feature]) => isAtFloor(feature)).map(([name]) => name));
  return [...new Set(known.map(([name]) => name))].filter((name) => !old.has(name));
}

const classes = [compat.api, compat.javascript.builtins, compat.webassembly.api].flatMap(Object.entries);
const members = classes.flatMap(([, members]) => Object.entries(members));
const message = "A browser that the manual names does not have it.";

/** ESLint's settings for a script that runs in the page or a worker. */
export function scriptRules(allowed = []) {
  const refused = (features) => tooNew(features).filter((name) => !allowed.includes(name));
  return {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-globals": ["error", ...refused([...classes, ...Object.entries(compat.api.Window)]).map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...refused([...classes, ...members]).map((property) => ({ property, message }))],
    },
  };
}

/** Safari 16 came out in 2022. The exceptions are at the floor too, or their absence changes only small details. */
export const styleRules = {
  "css/use-baseline": [
    "error",
    {
      available: 2022,
      allowAtRules: ["container", "page"],
      allowFunctions: ["fit-content"],
      allowProperties: [
        ...["container", "container-type", "outline"],
        ...["accent-color", "overflow-anchor", "page", "scrollbar-color", "scrollbar-width"],
        // Safari needs a -webkit- twin beside each of these.
        ...["print-color-adjust", "user-select"],
      ],
      allowPropertyValues: { "break-after": ["avoid"], "grid-template-columns": ["subgrid"] },
      allowSelectors: ["has"],
      allowUnits: ["cqh", "cqw"],
    },
  ],
  // What that rule does not look at.
  "no-restricted-syntax": [
    "error",
    ...Object.entries({
      "Rule :matches(Rule, Atrule)": "nested rules",
      'Atrule[name="media"] FeatureRange': "comparisons in a media query",
      "Raw[value=/(light-dark|color-mix)\\(|\\(from /]": "a colour that is made from others",
      'Function > Identifier[name="from"]': "a colour that is made from others",
      'Declaration[property="text-decoration"] > Value[children.length>1]': "the long form of text-decoration",
    }).map(([selector, what]) => ({ selector, message: `Safari 16 does not read ${what}.` })),
  ],
};
