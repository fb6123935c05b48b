// For the scripts of older themes, which import these names from here.

export { clean, split, toUnicode } from "./typeset.js";
