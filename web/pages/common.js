// What the first pages share. The build has every script import this, so that esbuild puts it all in one file: a request
// costs a slow phone more than a few kilobytes do.

import "./address.js";
import "./dom.js";
import "./engine.js";
import "./last-act.js";
import "./mounted.js";
import "./renewal.js";
import "./scroll.js";
import "./single-click.js";
import "./storage.js";
import "./support.js";
import "./tab-storage.js";
