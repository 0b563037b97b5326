// Usage: node gate.js COMPARE.html HISTORY.html
import assert from 'node:assert/strict';
import {withPage} from './browser.js';

const [comparePage, historyPage] = process.argv.slice(2);

async function assertMarkupIsText(page) {
  assert.match(await page.text('main'), /<img src=x onerror=alert\(1\)>/);
  assert.deepEqual(await page.texts('main img'), []);
}

await withPage(comparePage, async page => {
  await assertMarkupIsText(page);
  assert.match(await page.text('h1'), /Regression|Inconclusive/);
  assert.equal((await page.texts('#metrics tbody tr:first-child circle')).length >= 6, true);
  await page.click('#metrics th button');
  assert.equal(await page.text('#metrics td'), 'boss');

  await page.open(historyPage);
  await assertMarkupIsText(page);
  assert.match(await page.text('#changes'), /Frame time rose from/);
  await page.hover('#trends .chart', 0.97);
  assert.match(await page.text('#trends .tooltip'), /Frame time(19|20)\.\d ms/);
});
