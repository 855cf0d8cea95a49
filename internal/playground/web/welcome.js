// What stands at the top of a channel.
import { h } from './dom.js';
import { hasCrowd, playable, present, world } from './world.js';

const starters = [
  ['play', 'Play', 'Every game, and every way to play it'],
  ['tictactoe', 'Tic-tac-toe', 'Three in a row, and much more'],
  ['mastermind', 'Mastermind', 'Crack the secret code'],
  ['needle', 'Needle in a Haystack', 'Follow the compass to find it'],
  ['connect4', 'Four in a row', 'Drop discs and line them up'],
];

const doubleClick = { ms: 500, px: 24 };

/** Drops the rest of a double click or tap, which may land on the board that its first click has brought. */
function dropRepeats(first) {
  const drop = (event) => {
    const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    if (event.timeStamp - first.timeStamp > doubleClick.ms || distance > doubleClick.px) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const options = { capture: true, signal: AbortSignal.timeout(10 * doubleClick.ms) };
  for (const type of ['mousedown', 'click']) addEventListener(type, drop, options);
}

export function welcome(pane) {
  const { composer } = pane;
  const rival = present(pane.channel).find((p) => playable(p) && p.id !== pane.seat.person);
  const hasBot = present(pane.channel).some((p) => p.id === world.bot);
  const run = (name, options = '') => ({
    type: 'button', 'data-key': name + options, disabled: !composer.offers(name),
    onclick: (event) => {
      if (composer.element.ariaBusy) return;
      dropRepeats(event);
      composer.run(`/${name} ${options}`);
    },
  });
  const create = run('tournament create', 'game:tictactoe format:knockout');
  const gameNight = {
    ...create,
    onclick: (event) => {
      pane.showSimulator(true);
      create.onclick(event);
    },
  };
  return [
    h('img.logo', { src: '/web/logo.svg', alt: '' }),
    h('h2', null, 'Welcome to Parlor'),
    hasBot ? h('p', null, 'The real bot is here and ready to play. Pick a game, or type ', h('kbd', null, '/'), ' for every command.')
      : h('p', null, 'The bot is not here. Only those who have added it to their apps have its commands, but anyone can press its buttons.'),
    h('.starters', null, starters.map(([name, title, pitch]) => h('button.starter', run(name),
      h('img.art', { src: `/web/${name === 'play' ? 'logo' : name}.svg`, alt: '' }), h('span.text', null, h('b', null, title), h('small', null, pitch), h('span.command', null, `/${name}`))))),
    h('p.tips', null, h('button.mention', run('help'), '/help'), ' has the rules.',
      rival && [' To play both sides, try ', h('button.mention', run('tictactoe', `opponent:${rival.name}`), `/tictactoe opponent:${rival.name}`), ' and switch person below.']),
    hasCrowd() && hasBot && pane.channel.guild && h('p.tips', null, 'Or ', h('button.mention', gameNight, 'hold a tournament'), ' with simulated entrants.'),
    h('p.tips.notice', null, h('b', null, 'This is not Discord.'), ' It is a stand-in that runs on this computer, and nothing leaves it.'),
  ];
}
