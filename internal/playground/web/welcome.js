// What stands at the top of a channel.
import { h } from './dom.js';

const starters = [
  ['tictactoe', '⭕', 'Tic-tac-toe', 'Three in a row, and much more'],
  ['mastermind', '🧩', 'Mastermind', 'Crack the secret code'],
  ['needle', '🪡', 'Needle in a Haystack', 'Find it from distances alone'],
  ['connect4', '🔴', 'Connect Four', 'Drop discs, line up four'],
];

export function welcome(pane) {
  const { composer } = pane;
  const run = (name) => ({ type: 'button', 'data-key': name, disabled: !composer.offers(name), onclick: () => composer.run(`/${name}`) });
  return [
    h('img.logo', { src: '/web/logo.svg', alt: '' }),
    h('h2', null, 'Welcome to Parlor'),
    h('p', null, 'The real bot is here and ready to play. Pick a game, or type ', h('kbd', null, '/'), ' for every command.'),
    h('.starters', null, starters.map(([name, emoji, title, pitch]) => h('button.starter', run(name),
      h('span.art', { 'aria-hidden': true }, emoji), h('span.text', null, h('b', null, title), h('small', null, pitch), h('span.command', null, `/${name}`))))),
    h('p.tips', null, 'To play both sides, name an ', h('code', null, 'opponent'), ' and then switch person below. ',
      h('button.mention', run('help'), '/help'), ' has the rules.'),
    h('p.tips', null, h('b', null, 'This is not Discord.'), ' It is a stand-in that runs on this computer, and nothing leaves it.'),
  ];
}
