// node print.mjs NAME: runs an exported program to its end, and prints what it logs.

import { Tab, launch, onDisk } from "./rig.mjs";

const browser = await launch();
try {
  const tab = new Tab(await browser.newPage());
  await tab.page.goto(onDisk(process.argv[2]), { timeout: 120_000 });
  const ending = await tab.ending();
  console.log(tab.lines.join("\n"));
  if (ending !== "The program has ended.") throw new Error(ending);
} finally {
  await browser.close();
}
