export default {
  extends: "stylelint-config-recommended",
  // It takes every `rect` and `text` for the same element, and the diagram styles dozens of kinds.
  rules: { "no-descending-specificity": null },
};
