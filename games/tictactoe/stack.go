package tictactoe

import (
	"image"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// stack is the face of a cube with too many cells to show at one size. One layer is in
// play: it is drawn large, and the menus offer its cells. A draft is a layer, and then
// perhaps a column: "5" or "5c".
type stack struct{ chart }

// listedMarks is how many of a seat's marks in other layers a plain board has room to list.
const listedMarks = 30

// small says whether a row of buttons holds the layers, and a menu the cells of one.
func (k stack) small() bool { return k.side <= chat.MaxButtons }

// layerOf returns the layer of a cell, or the middle one for none.
func (k stack) layerOf(cell int) int {
	if cell == none {
		return k.layers / 2
	}
	return cell / k.area()
}

func (k stack) cellsIn(s state, layer int) string { return s.Cells[layer*k.area():][:k.area()] }

func (k stack) board(s state, v games.Viewer) games.View {
	layer, column := k.layerOf(s.Last), ""
	if v.Draft != "" && v.Draft[0] >= '1' && int(v.Draft[0]-'1') < k.layers {
		layer, column = int(v.Draft[0]-'1'), v.Draft[1:]
	}
	view := k.drawing(s, v, layer, none)
	view.Text = kit.Paragraph(view.Text, lastLine(s, v), k.standing(s, v))
	switch {
	case s.Over:
	case k.small():
		view.Rows = k.smallControls(s, v, layer)
	default:
		view.Rows = k.largeControls(s, v, layer, column)
	}
	return view
}

// smallControls is a button for each layer, and a menu of the free cells of the one in play.
func (k stack) smallControls(s state, v games.Viewer, inPlay int) []games.Row {
	rows := kit.Rows(k.layers, k.layers, func(layer int) games.Button {
		b := games.Button{Label: digit(layer), Action: games.Draft, Value: digit(layer)}
		if layer == inPlay {
			b.Style, b.Label = games.Primary, "["+b.Label+"]"
		}
		return b
	})
	free := lines.Free(k.cellsIn(s, inPlay))
	slices.SortStableFunc(free, func(a, b int) int { return a%k.side - b%k.side })
	menu := games.Row{Menu: v.Printer.Sprintf("Pick a cell in layer %d", inPlay+1)}
	for _, cell := range free {
		move := string(k.spell(inPlay*k.area() + cell))
		menu.Buttons = append(menu.Buttons, games.Button{Label: move, Action: games.Play, Value: move})
	}
	if len(free) > 0 {
		rows = append(rows, menu)
	}
	return append(rows, games.Row{Buttons: []games.Button{{Label: v.Printer.Sprintf("Type a move"), Action: games.Form}}})
}

// largeControls is a flat board's two menus for the layer in play. The one with the columns
// has the layers too, since a phone has no room for a third.
func (k stack) largeControls(s state, v games.Viewer, inPlay int, column string) []games.Row {
	p := v.Printer
	others := games.Row{Menu: p.Sprintf("Another layer, a column, or type"), Buttons: []games.Button{{Label: p.Sprintf("Type a move"), Action: games.Form}}}
	for layer := range k.layers {
		cells := k.cellsIn(s, layer)
		label := p.Sprintf("Layer %d: X has %d, O has %d", layer+1, strings.Count(cells, "X"), strings.Count(cells, "O"))
		others.Buttons = append(others.Buttons, games.Button{Label: label, Action: games.Draft, Value: digit(layer)})
	}
	free, last := lines.Free(k.cellsIn(s, inPlay)), none
	if len(free) == 0 {
		return []games.Row{others}
	}
	if s.Last != none {
		last = s.Last % k.area()
	}
	v.Draft = column
	flat := k.grid.Menus(free, last, v)
	for _, row := range flat {
		for i := range row.Buttons {
			b := &row.Buttons[i]
			if b.Value = digit(inPlay) + b.Value; b.Action == games.Play {
				b.Label = b.Value
			}
		}
	}
	near, columns, picked := flat[0], flat[1], flat[2]
	others.Buttons = append(others.Buttons, columns.Buttons...)
	if picked.Menu != "" {
		return []games.Row{others, picked}
	}
	return []games.Row{near, others}
}

func (k stack) diagram(s state, v games.Viewer, pointed int) games.View {
	if pointed != none {
		return k.drawing(s, v, k.layerOf(pointed), pointed)
	}
	return k.drawing(s, v, k.layerOf(s.Last), none)
}

func (k stack) drawing(s state, v games.Viewer, layer, pointed int) games.View {
	view := games.View{Alt: k.describe(s, v, pointed), Picture: func() image.Image { return k.picture(s, layer, pointed) }}
	switch {
	case v.Pictures:
	case k.small():
		view.Text = unlessPictured(v, k.sketch(s, v, pointed))
	default:
		view.Text = kit.Paragraph(unlessPictured(v, kit.Paragraph(k.layerText(s, v, layer, pointed)...)), k.elsewhere(s, v, layer, 0), k.elsewhere(s, v, layer, 1))
	}
	return view
}

// elsewhere lists a seat's marks outside a layer. Of too many, it keeps those of the nearest layers.
func (k stack) elsewhere(s state, v games.Viewer, layer int, seat games.Seat) string {
	var cells []int
	for cell := range s.Cells {
		if seatOf(s.Cells[cell]) == seat && k.layerOf(cell) != layer {
			cells = append(cells, cell)
		}
	}
	if cells == nil {
		return ""
	}
	var more string
	if len(cells) > listedMarks {
		distance := func(cell int) int { return max(k.layerOf(cell)-layer, layer-k.layerOf(cell)) }
		slices.SortStableFunc(cells, func(a, b int) int { return distance(a) - distance(b) })
		cells, more = slices.Sorted(slices.Values(cells[:listedMarks])), ", …"
	}
	return v.Printer.Sprintf("%s in other layers: %s", markOf(v, seat), listCells(cells, k.spell)+more)
}

// picture has the layer in play at the top, and all the layers under it, five to a row.
func (k stack) picture(s state, inPlay, pointed int) image.Image {
	const (
		width, across, gap, label, caption = 900.0, 5, 14.0, 46.0, 44.0
		large, small                       = 440.0, (width - gap*(across+1)) / across
		below                              = gap + large + label
	)
	pic := canvas.New(width, int(below+float64((k.layers+across-1)/across)*(caption+small)+gap))
	pic.Fill(night)

	origin, size := canvas.Pt((width-large)/2, gap+4), large/float64(k.side)
	k.drawLayer(pic, s, inPlay, pointed, origin, size)
	badge := canvas.Pt((origin.X-label)/2, origin.Y+large/2)
	pic.Disc(badge, 52, openInk)
	pic.Text(badge, digit(inPlay), lettering(76), night)
	for i := range k.side {
		along := size * (float64(i) + .5)
		pic.Text(offset(origin, -label/2-2, along), digit(i), lettering(34), openInk)
		pic.Text(offset(origin, along, large+label/2), columnName(i), lettering(34), openInk)
	}

	for layer := range k.layers {
		corner := canvas.Pt(gap+float64(layer%across)*(small+gap), below+caption+float64(layer/across)*(caption+small))
		ink := openInk
		if layer == inPlay {
			pic.RoundRect(offset(corner, -6, -caption+5), offset(corner, small+6, small+6), 12, openInk)
			ink = night
		}
		pic.Text(offset(corner, small/2, -caption/2+2), digit(layer), lettering(32), ink)
		k.drawLayer(pic, s, layer, pointed, corner, small/float64(k.side))
	}
	return pic.Image()
}
