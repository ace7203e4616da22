// The tarball from `npm pack`, installed outside the checkout. One process runs both parts, so that
// they share the installation, which is the slowest step.
import "./tarball/bundlers.js";
import "./tarball/react.js";
