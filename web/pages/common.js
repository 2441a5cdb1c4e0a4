// The build has every script import this, so that esbuild puts main.js and all that it imports in one file: a request
// costs a slow phone more than a few kilobytes do.

import "./main.js";
