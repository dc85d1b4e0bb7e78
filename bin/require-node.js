// Imported first, so that an old Node gets a sentence and not a failure somewhere inside.
if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`Wheelhouse needs Node 26 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}
