// Measures the newest board of a pane, which may be a private one if asked for. It gives
// nothing until the fonts and pictures have loaded.
(pane, orPrivate) => {
  const board = [...pane.querySelectorAll(orPrivate ? '.message' : '.message:not(.private)')].findLast((m) => m.querySelector('.rows'));
  if (!board || document.fonts.status !== 'loaded' || ![...board.querySelectorAll('img')].every((image) => image.complete)) return '';

  // Text is split into the lines of its source, each with the boxes that it was drawn in.
  const lines = [];
  const begin = () => lines.push({ text: '', emoji: 0, letters: 0, boxes: [] });
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      for (const part of node.data.matchAll(/\n|[^\n]+/g)) {
        if (part[0] === '\n') { begin(); continue; }
        const line = lines.at(-1), range = new Range();
        range.setStart(node, part.index);
        range.setEnd(node, part.index + part[0].trimEnd().length);
        line.text += part[0];
        line.block = !!node.parentElement.closest('pre');
        if (!node.parentElement.closest('code')) line.letters += part[0].match(/\p{L}/gu)?.length ?? 0;
        if (!range.collapsed) line.boxes.push(...range.getClientRects());
      }
    } else if (node.matches('.emoji')) {
      const line = lines.at(-1);
      line.text += node.textContent || '▣';
      line.emoji++;
      line.boxes.push(node.getBoundingClientRect());
    } else {
      const block = getComputedStyle(node).display !== 'inline' && !node.matches('.mention');
      if (block) begin();
      node.childNodes.forEach(read);
      if (block) begin();
    }
  };
  board.querySelectorAll('.body .markdown').forEach(read);

  // A row of a board is a line of a code block, or one that is mostly emoji, or buttons.
  const wraps = (boxes) => boxes.some((a) => boxes.some((b) => a.top > b.bottom - 4));
  const wrapped = lines.filter((l) => (l.block || l.emoji >= 3 && l.letters <= 2 * l.emoji) && wraps(l.boxes)).map((l) => l.text);
  const rows = [...board.querySelectorAll('.rows .row')];
  for (const row of rows) {
    // Buttons that each say a word or more are a list of actions, which may flow.
    const actions = [...row.children].every((b) => /^\D{5,}$/.test(b.querySelector('.label')?.textContent ?? ''));
    if (!actions && wraps([...row.children].map((b) => b.getBoundingClientRect()))) wrapped.push(row.innerText.replaceAll('\n', ' '));
  }

  board.scrollIntoView({ block: 'end' });
  const top = board.querySelector('.body :is(h3, h4, h5)')?.getBoundingClientRect().bottom ?? board.getBoundingClientRect().top;
  return JSON.stringify({ height: Math.ceil(rows.at(-1).getBoundingClientRect().bottom - top), room: pane.querySelector('.scroller').clientHeight, wrapped });
}
