// The entry of stacklab.js. The bundler wraps it so that it runs once, and only in a browser.

import "./elements/register";
