// Plays Snake's Classic from its picture, in a page whose frames are held.

import { step, stored } from "./rig.mjs";

/** @typedef {import("./rig.mjs").Page} Page */

/** The cells of Classic's head and food, by the colours at their middles. @param {Page} page */
export function board(page) {
  return page.$eval("canvas", (canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, 320, 240).data ?? [];
    const cells = Array.from({ length: 40 * 28 }, (_, n) => ({ x: n % 40, y: Math.floor(n / 40) }));
    /** @type {(rgb: number[], columns: number[]) => {x: number, y: number} | undefined} */
    const find = (rgb, columns) =>
      cells.find(({ x, y }) => columns.every((dx) => rgb.every((value, n) => pixels[4 * ((y * 8 + 20) * 320 + x * 8 + dx) + n] === value)));
    // The food is told from a red spark by its width.
    return { head: find([0x58, 0xc8, 0x4c], [4]), food: find([0xe8, 0x40, 0x4e], [2, 5]) };
  });
}

/** @type {(page: Page) => Promise<number>} */
export const best = async (page) => (await stored(page, "nibbit/0/nibbit-snake")).best_classic ?? 0;

const WAYS = /** @type {const} */ ([["ArrowUp", 0, -1], ["KeyS", 0, 1], ["KeyA", -1, 0], ["ArrowRight", 1, 0]]);

/** Starts a game from the title, and steers until the snake has eaten. @type {(page: Page, meals: number) => Promise<void>} */
export async function eat(page, meals) {
  await page.keyboard.press("Enter");
  await step(page, 25);
  let [heading, lastFood] = [[0, 0], ""];
  for (let turn = 0; turn < 600; turn++) {
    const { head, food } = await board(page);
    if (head && food) {
      if (lastFood && lastFood !== JSON.stringify(food) && --meals === 0) return;
      lastFood = JSON.stringify(food);
      const open = WAYS.filter(([, x, y]) => x !== -heading[0] || y !== -heading[1]);
      const distance = (/** @type {typeof WAYS[number]} */ [, x, y]) => Math.hypot(food.x - head.x - x, food.y - head.y - y);
      const [key, ...way] = open.reduce((best, way) => (distance(way) < distance(best) ? way : best));
      heading = way;
      await page.keyboard.press(key);
    }
    await step(page, 5);
  }
  throw new Error(`the snake still has ${meals} meals to eat`);
}
