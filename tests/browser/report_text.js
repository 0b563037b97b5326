// Usage: node report_text.js PAGE MARKUP EMPTY_PAGE
// Every name in PAGE holds MARKUP, which must show as it is. EMPTY_PAGE has no frames.
import assert from 'node:assert/strict';
import {withPage} from './browser.js';

const [file, markup, empty] = process.argv.slice(2);

await withPage(file, async page => {
  await page.click('#shaders td');
  await page.click('#passes td');
  await page.hover('#plot .chart', 0.9);
  for (const place of ['.subtitle', '#findings', '.scenes', '.tooltip', '#window', '#hitch', '#scenes',
    '#shaders', '#passes .details', '#windows', '#about'])
    assert.ok((await page.text(place)).includes(markup), place);
  assert.deepEqual(await page.texts('img'), []);
  await page.resize(360, 700);
  assert.equal(await page.run(() => document.documentElement.scrollWidth), 360);

  await page.open(empty);
  assert.equal(await page.text('h1'), 'No frames were recorded.');
});
