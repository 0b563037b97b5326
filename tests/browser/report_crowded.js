// Uses the report of `page_trace crowded`, which had to be thinned to fit.
'use strict';
const assert = require('node:assert/strict');
const {withPage} = require('./browser.js');

withPage(process.argv[2], async page => {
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
