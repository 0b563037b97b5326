// Drives headless Chromium over its debugging pipe, with real mouse and key events.
//
//   withPage('report.html', async page => { await page.click('#theme'); ... });
//
// The script fails if the page throws, logs an error, opens a dialog or asks for any other file.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {pathToFileURL} from 'node:url';

const FLAGS = [
  '--headless', '--remote-debugging-pipe', '--disable-gpu', '--no-first-run', '--hide-scrollbars',
  '--disable-smooth-scrolling', '--disable-dev-shm-usage',
  // No name or address resolves, so the browser stays off the network.
  '--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server',
  '--disable-background-networking', '--disable-component-update',
  // Chromium's sandbox does not start in most containers, and the pages are our own.
  '--no-sandbox', '--no-zygote',
];
const KEY_CODES = {Tab: 9, Enter: 13, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40};

class Page {
  constructor(browser) {
    Object.assign(this, {browser, calls: [], problems: [], requests: []});
    let unread = '';
    browser.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });
    browser.on('exit', () => this.calls.forEach(call => call.reject(new Error('Chromium exited'))));
  }

  send(method, params = {}) {
    const call = Promise.withResolvers();
    const id = this.calls.push(call) - 1;
    this.browser.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.session})}\0`);
    return call.promise;
  }

  receive({id, result, error, method, params}) {
    if (error) this.calls[id].reject(new Error(error.message));
    else if (result) this.calls[id].resolve(result);
    else if (method === 'Page.loadEventFired') this.onLoad?.();
    else if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    else if (method === 'Log.entryAdded' && params.entry.level === 'error') this.problems.push(params.entry.text);
    else if (method === 'Runtime.exceptionThrown') this.problems.push(params.exceptionDetails.exception.description);
    else if (method === 'Page.javascriptDialogOpening') {
      this.problems.push(`a dialog opened: ${params.message}`);
      this.send('Page.handleJavaScriptDialog', {accept: false});
    }
  }

  async attach() {
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
    this.session = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await this.send(`${domain}.enable`);
    await this.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    await this.resize(1280, 900);
  }

  // Gives the milliseconds that the page took to load and draw itself.
  async open(file) {
    const loaded = new Promise(resolve => this.onLoad = resolve);
    await this.send('Page.navigate', {url: pathToFileURL(file).href});
    await loaded;
    return this.run(async () => {
      while (!document.body.dataset.ready) {
        if (performance.now() > 30000) throw new Error('the page never finished drawing');
        await new Promise(resolve => setTimeout(resolve, 10));
      }
      return Number(document.body.dataset.ready);
    });
  }

  // Calls a function in the page. Arguments and the result pass as JSON.
  async run(action, ...args) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate',
      {expression: `(${action})(...${JSON.stringify(args)})`, awaitPromise: true, returnByValue: true});
    if (exceptionDetails) throw new Error(`${exceptionDetails.exception.description}\nwith ${args}`);
    return result.value;
  }

  settle() {
    return this.run(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  texts(selector) {
    return this.run(s => [...document.querySelectorAll(s)].map(node => node.textContent), selector);
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  // Scrolls an element into view and gives a point in it; `across` runs from 0 to 1.
  point(selector, across = 0.5) {
    return this.run((s, share) => {
      const node = document.querySelector(s);
      node.scrollIntoView({block: 'center'});
      const box = node.getBoundingClientRect();
      return {x: box.left + box.width * share, y: box.top + box.height / 2};
    }, selector, across);
  }

  mouse(type, point, more) {
    return this.send('Input.dispatchMouseEvent', {type, ...point, ...more});
  }

  async hover(selector, across) {
    await this.mouse('mouseMoved', await this.point(selector, across));
  }

  async drag(selector, from, to, clickCount = 1) {
    const [start, end] = [await this.point(selector, from), await this.point(selector, to)];
    await this.mouse('mouseMoved', start);
    await this.mouse('mousePressed', start, {button: 'left', clickCount});
    if (from !== to) await this.mouse('mouseMoved', end, {button: 'left'});
    await this.mouse('mouseReleased', end, {button: 'left', clickCount});
  }

  click(selector, across = 0.5, clickCount = 1) {
    return this.drag(selector, across, across, clickCount);
  }

  focus(selector) {
    return this.run(s => document.querySelector(s).focus(), selector);
  }

  // Each key is a character or a name such as ArrowLeft.
  async press(...keys) {
    for (const key of keys) {
      const event = {key, windowsVirtualKeyCode: KEY_CODES[key]};
      const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
      await this.send('Input.dispatchKeyEvent', {type: 'keyDown', text, ...event});
      await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
    }
  }

  async resize(width, height) {
    await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
    await this.settle();
  }

  async setSystemTheme(value) {
    await this.send('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value}]});
    await this.settle();
  }

  // Of the whole page, or of one element. `crop` may set the width or height.
  async screenshot(file, selector = 'html', crop = {}) {
    const clip = await this.run(s => {
      const {left, top, width, height} = document.querySelector(s).getBoundingClientRect();
      return {x: left + scrollX, y: top + scrollY, width, height, scale: 1};
    }, selector);
    const {data} = await this.send('Page.captureScreenshot', {clip: {...clip, ...crop}, captureBeyondViewport: true});
    fs.writeFileSync(file, data, 'base64');
  }
}

// `action` gets the page, and the milliseconds that it took to open.
export async function withPage(file, action) {
  await using cleanUp = new AsyncDisposableStack();
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'chromium-'));
  cleanUp.defer(() => fs.rmSync(profile, {recursive: true, maxRetries: 5}));
  const browser = spawn('chromium', [...FLAGS, `--user-data-dir=${profile}`],
    {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'], detached: true});
  const exited = once(browser, 'exit');
  cleanUp.defer(() => {
    process.kill(-browser.pid, 'SIGKILL');
    return exited;
  });
  const page = new Page(browser);
  await page.attach();
  const openedMs = await page.open(file);
  assert.deepEqual(page.problems, []);
  await action(page, openedMs);
  assert.deepEqual(page.problems, []);
  assert.deepEqual(page.requests.filter(url => !/^data:|^file:.*\.html$/.test(url)), []);
}
