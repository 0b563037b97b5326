// Shader totals, families of variants, and every program with the steps of its build.

const BUILD_STEPS = {compile: 'Compile', link: 'Link', wait: 'Wait', first_use: 'First use', rebuild: 'Rebuilds'};

const BUILD_TIME_COLUMNS = [
  {...numberColumn('Total, ms', row => row.total_ms), bar: true},
  // A step that never ran has no time, which is not the same as a time that was not measured.
  ...Object.entries(BUILD_STEPS).map(([step, title]) =>
    numberColumn(title, row => row[`${step}_ms`], ms => format.number(ms) ?? '\u2013')),
];

function tags(words) {
  return words.map(word => [el('span', {class: 'tag'}, word), ' ']);
}

function placeText(place) {
  return place && commaList(place.frame != null && `frame ${format.count(place.frame)}`,
    place.scene && `scene ${place.scene}`, place.group && `in ${place.group}`,
    place.thread_name && `thread ${place.thread_name}`, place.call_site && `from ${place.call_site}`);
}

function programDetails(program) {
  return [
    facts([
      ['Hash', el('code', {}, program.hash)],
      ['Keywords', program.keywords?.length ? tags(program.keywords) : null],
      ['Built', placeText(program.built)],
      ['Links', format.count(program.links)],
      ['Ready after', format.duration(program.ready_ms)],
      ['First use', placeText(program.first_use)],
      ...(program.rebuilds ?? []).map(rebuild => ['Rebuilt',
        [commaList(format.duration(rebuild.ms), ...rebuild.changed), el('div', {class: 'muted'}, placeText(rebuild))]]),
    ]),
    program.log && el('pre', {}, program.log),
  ];
}

function programTable(label, programs) {
  const state = program =>
    commaList(program.failed ? 'failed' : program.used ? 'used' : 'never used', program.from_binary && 'binary');
  return table({
    label, rows: programs, sort: 'Total, ms', details: programDetails,
    columns: [
      textColumn('Program', program => program.name),
      textColumn('Keywords that differ', program => program.differs.join(' '), (_, program) => tags(program.differs)),
      ...BUILD_TIME_COLUMNS,
      textColumn('State', state),
    ],
  });
}

function familyTable({families, programs}) {
  return table({
    label: 'Shader families', rows: families, sort: 'Total, ms',
    details: family => [
      facts([['All have', family.shared_keywords.length ? tags(family.shared_keywords) : null]]),
      programTable('Variants', programs.filter(program => program.family === family.id)),
    ],
    columns: [
      textColumn('Family', family => family.name),
      countColumn('Variants', family => family.variants),
      countColumn('Used', family => family.used),
      ...BUILD_TIME_COLUMNS,
    ],
  });
}

function failureTable(failures) {
  return table({
    label: 'Failed builds', rows: failures,
    details: failure => el('pre', {}, failure.log || 'The driver gave no log.'),
    columns: [
      textColumn('Shader', failure => failure.name ?? failure.hash),
      textColumn('Step', failure => failure.step),
      textColumn('Where', placeText),
    ],
  });
}

function warmUpTable(scenes) {
  return table({
    label: 'Warm-up list', rows: scenes, sort: 'Total, ms',
    details: scene => table({
      label: 'Programs to warm up', rows: scene.programs,
      columns: [
        textColumn('Program', program => program.name),
        textColumn('Keywords', program => program.keywords.join(' '), (_, program) => tags(program.keywords)),
        countColumn('Frame', program => program.frame),
        numberColumn('Time, ms', program => program.ms),
      ],
    }),
    columns: [
      textColumn('Scene', scene => scene.scene),
      countColumn('Programs', scene => scene.program_count),
      {...numberColumn('Total, ms', scene => scene.ms), bar: true},
    ],
  });
}

function shaderSection(shaders) {
  return [
    tiles([
      ['Compiled', format.count(shaders.compiled)],
      ['Linked', format.count(shaders.linked)],
      ['Failed', format.count(shaders.failed)],
      shaders.pending > 0 && ['Pending', format.count(shaders.pending)],
      ['Total time', format.duration(shaders.total_ms)],
      ['After startup', format.duration(shaders.after_startup.ms)],
      ['Driver cache hits', format.percent(shaders.driver_cache.hit_rate), 'inferred'],
      shaders.binaries.loaded > 0 && ['App cache hits', format.percent(shaders.app_cache_hit_rate)],
    ].filter(Boolean)),
    shaders.failures.length > 0 && [el('h3', {}, 'Failed builds'), failureTable(shaders.failures)],
    shaders.families.some(family => family.variants > 1) && [el('h3', {}, 'Families of variants'), familyTable(shaders)],
    shaders.programs.length > 0 && [el('h3', {}, 'Programs'), programTable('Programs', shaders.programs)],
    shaders.warmup.length > 0 && [el('h3', {}, 'Built during play: what to warm up'), warmUpTable(shaders.warmup)],
  ];
}
