// Saves a picture of a page, and prints how long the page took to open.
// Usage: node screenshot.js PAGE.html OUT.png [light|dark] [WIDTH] [SELECTOR]
import {withPage} from './browser.js';

const [file, out, theme = 'light', width = 1280, selector] = process.argv.slice(2);

await withPage(file, async (page, openedMs) => {
  await page.setSystemTheme(theme);
  await page.resize(Number(width), 900);
  await page.screenshot(out, selector);
  console.log(`opened in ${openedMs} ms`);
});
