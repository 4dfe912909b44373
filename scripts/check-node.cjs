// Fails if Node is older than package.json asks for. It is CommonJS, so that an old Node can run it.
const needed = require("../package.json").engines.node.replace(">=", "");
const rank = (version) => Number(version.split(".")[0]) * 1000 + Number(version.split(".")[1]);

if (rank(process.versions.node) < rank(needed)) {
  console.error(`Node.js ${process.versions.node} < ${needed}\n`);
  process.exit(1);
}
