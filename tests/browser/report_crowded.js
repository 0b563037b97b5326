// Uses the report of `page_trace crowded`, which had to be thinned to fit.
import assert from 'node:assert/strict';
import {withPage} from './browser.js';

await withPage(process.argv[2], async page => {
  const rows = async () => (await page.texts('[aria-label="All hitches"] tbody tr')).length;
  assert.match(await page.text('header .notice'), /To stay small/);
  assert.match(await page.text('#range'), /^Frames 0 to 999,999, [\d,]+ to a point/);
  assert.equal((await page.texts('#hitch .column')).length, 61);
  assert.equal(await rows(), 15);
  await page.click('#hitches .table > .controls button');
  assert.equal(await rows(), 215);
  await page.focus('#hitches input');
  await page.press(...'zz');
  assert.equal(await rows(), 0);
});
