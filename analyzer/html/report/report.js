// The page of `gputrace report --html`: the verdict and findings first, then the detail.

const SEVERITIES = {critical: 'bad', problem: 'bad', warning: 'warn', note: 'muted'};
const FINDINGS_SHOWN = 6;
const PEEK_PIXELS = 100;

// Advice marks commands with backticks, as a terminal shows them.
function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, i) => i % 2 ? el('code', {}, part) : part);
}

class ReportPage {
  constructor({report, timelines, cut, main_window: mainWindow, heat_bands: heatBands}) {
    Object.assign(this, {report, timelines, cut, mainWindow, heatBands});
    this.manyWindows = report.windows.length > 1;
    this.hitches = [...report.hitches, ...report.startup_hitches];
    this.headline = el('div');
    this.frameTimes = el('div');
    this.closeUp = el('div', {id: 'hitch'});
  }

  draw() {
    const {report, manyWindows} = this;
    this.drawVerdict();
    if (report.findings.length) section('findings', 'Findings', this.findingList());
    if (report.windows.length) this.drawFrames();
    if (report.scenes.length) section('scenes', 'Scenes', sceneTable(report.scenes, manyWindows));
    if (report.shaders.compiled || report.shaders.programs.length)
      section('shaders', 'Shaders', shaderSection(report.shaders));
    if (report.passes.length) section('passes', 'Passes', passSection(report, manyWindows));
    if (report.overdraw.length)
      section('overdraw', 'Overdraw', overdrawSection(report.overdraw, this.heatBands, manyWindows));
    if (manyWindows) {
      section('windows', 'Windows', windowTable(report.windows, window => {
        this.showWindow(window);
        this.revealTimeline();
      }));
    }
    if (report.contexts.length > 1) section('contexts', 'Contexts', contextTable(report.contexts));
    if (report.objects?.sites.length) drawObjects(section('objects', 'Objects'), report.objects);
    section('about', 'Run', this.about());
  }

  drawVerdict() {
    const {report} = this;
    const parts = [report.label, report.renderer, report.started?.replace('T', ' ').replace('Z', ' UTC'),
      report.snapshot && `snapshot (${report.snapshot.trigger})`];
    main.append(el('header', {},
      el('p', {class: 'subtitle'}, el('b', {}, report.app ?? 'Unknown app'),
        parts.filter(Boolean).map(part => ` \u00b7 ${part}`)),
      el('h1', {}, report.verdict),
      !report.complete && el('p', {class: 'notice'}, 'This trace is incomplete. The figures cover what could be read.'),
      this.cut.slice(0, 3).map(({list, shown, total}) => el('p', {class: 'notice'},
        `To stay small, this page has the first ${format.count(shown)} of ${format.count(total)} `,
        el('code', {}, list ?? 'rows'), '. ', el('code', {}, 'gputrace report --json'), ' has them all.')),
      this.headline));
  }

  findingList() {
    const {findings} = this.report;
    const list = el('ol', {class: 'findings'});
    const fill = count => setChildren(list, findings.slice(0, count).map((finding, i) => this.finding(finding, i)));
    fill(FINDINGS_SHOWN);
    const more = findings.length > FINDINGS_SHOWN && button(`Show all ${format.count(findings.length)}`, () => {
      fill(Infinity);
      list.tabIndex = -1;
      list.focus({preventScroll: true});
      more.remove();
    });
    return [list, more];
  }

  finding(finding, index) {
    const hitch = this.hitches.find(({window, frame}) => window === finding.window && frame === finding.frame);
    return el('li', {},
      el('span', {class: 'rank'}, String(index + 1)),
      el('div', {}, el('p', {}, finding.text), finding.advice && el('p', {class: 'muted'}, withCode(finding.advice))),
      el('aside', {},
        finding.cause in CAUSES ? causeLabel(finding.cause) :
          el('span', {class: `tag ${SEVERITIES[finding.severity]}`}, finding.severity),
        hitch && button(frameSpan({frame: hitch.frame}), () => this.revealHitch(hitch), {class: 'link'})));
  }

  drawFrames() {
    const {report, manyWindows} = this;
    this.picker = manyWindows &&
      choice('Window', report.windows.map(windowName), i => this.showWindow(report.windows[i]), 'window');
    this.timeline = new Timeline(section('timeline', 'Timeline', this.picker),
      {targetMs: 1000 / report.target_fps, onHitch: hitch => this.peekAtHitch(hitch)});
    if (this.hitches.length) {
      const list = (label, hitches) => hitches.length > 0 && [el('h3', {}, label),
        hitchTable(label, hitches, manyWindows, hitch => this.revealHitch(hitch))];
      section('hitches', 'Hitches', this.closeUp,
        list('All hitches', report.hitches), list('During startup', report.startup_hitches));
    }
    section('times', 'Frame times', this.frameTimes);
    this.showWindow(report.windows.find(({id}) => id === this.mainWindow) ?? report.windows[0]);
    const worst = this.hitches.find(hitch => hitch.window === this.window.id);
    if (worst) this.showHitch(worst);
  }

  showWindow(window) {
    if (window === this.window) return;
    this.window = window;
    const index = this.report.windows.indexOf(window);
    if (this.picker) this.picker.lastChild.selectedIndex = index;
    const caption = () => this.manyWindows && el('p', {class: 'muted'}, `Figures for window ${windowName(window)}`);
    setChildren(this.headline, caption(), headline(window));
    setChildren(this.frameTimes, caption(), frameTimes(window));
    this.timeline.show(new Series(this.timelines[index]),
      this.hitches.filter(hitch => hitch.window === window.id).sort((a, b) => a.frame - b.frame));
  }

  showHitch(hitch) {
    this.showWindow(this.report.windows.find(({id}) => id === hitch.window) ?? this.window);
    if (this.window.id === hitch.window) this.timeline.select(hitch);
    setChildren(this.closeUp, hitchCloseUp(hitch, this.manyWindows));
  }

  // Scrolls only if the close-up is out of sight, and then keeps the timeline in view.
  peekAtHitch(hitch) {
    this.showHitch(hitch);
    if (this.closeUp.getBoundingClientRect().top > innerHeight - PEEK_PIXELS)
      this.timeline.plot.scrollIntoView();
  }

  revealHitch(hitch) {
    this.showHitch(hitch);
    this.closeUp.querySelector('.bars')?.focus({preventScroll: true});
    document.getElementById('hitches').scrollIntoView();
  }

  revealTimeline() {
    this.timeline.plot.focus({preventScroll: true});
    document.getElementById('timeline').scrollIntoView();
  }

  about() {
    const {report} = this;
    const {driver, machine} = report;
    return facts([
      ['App', report.app], ['Label', report.label], ['Build ID', report.build_id],
      ['Length', format.duration(report.duration_ms)], ['Draws', format.count(report.draws)],
      ['Window', report.windows.length === 1 ? commaList(report.windows[0].title, sizeText(report.windows[0])) : null],
      ['Renderer', report.renderer],
      ['Driver', driver && commaList(driver.vendor, driver.version, driver.window_system, driver.threaded && 'threaded')],
      ['Machine', commaList(machine.cpu, machine.cores && format.plural(machine.cores, 'core'),
        machine.memory_mb && format.bytes(machine.memory_mb * 2 ** 20))],
      ['System', machine.os],
      ['Options', commaList(...Object.entries(report.options).map(([name, value]) => `${name}=${value}`))],
      ['Lost records', report.lost_records > 0 ? format.count(report.lost_records) : null],
    ]);
  }
}

whenLoaded(data => new ReportPage(data).draw());
