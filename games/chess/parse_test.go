package chess

import (
	"strings"
	"testing"
)

const (
	// In bothTake a bishop and the b-pawn can take on c3.
	bothTake = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
	// In bothPass the b-pawn can take in passing on c6, where a bishop can go too.
	bothPass = "7k/8/8/1Pp5/4B3/8/8/4K3 w - c6 0 1"
	// In twoBishops those on d2 and d4 can reach c3, as can the queen on b2.
	twoBishops = "6k1/8/8/8/3B4/8/1Q1B4/4K3 w - - 0 1"
	castles    = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
	promotes   = "2r4k/1P6/4B3/8/8/8/8/4K3 w - - 0 1"
	knights    = "4k3/7p/8/8/8/5N2/8/1N2K3 w - - 0 1"
)

func TestTypedMoves(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ fen, want, texts string }{
		{start, "e4", "e4|E4|e2e4|e2-e4|E2 to E4|e2, e4|Pe4|pawn e4|1. e4|e4!|ｅ４|`e4`|♙e4|♟️e4|e2→e4"},
		{start, "b4", "b4|B4|b2b4"},
		{start, "Nf3", "Nf3|nf3|NF3|Ngf3|N1f3|Ng1-f3|g1f3|♘f3|♞f3|knight to f3|Nxf3+"},
		{"4k3/8/8/8/8/8/1P1B4/4K3 w - - 0 1", "Bb4", "Bb4|bb4|d2b4|♗b4"},
		{"4k3/8/8/8/8/2n5/1P6/4K3 w - - 0 1", "bxc3", "bxc3|Bxc3|bc3"},
		{"4k3/7p/8/8/8/2n5/3B4/4K3 w - - 0 1", "Bxc3", "bxc3|Bc3"},
		{bothTake, "b2xc3", "b2xc3|b2c3|pxc3|pawn takes c3"},
		{bothTake, "Bd2xc3", "Bd2xc3|d2c3|Bdxc3|♗xc3|bishop takes c3"},
		{bothPass, "b5xc6", "b5xc6|b5c6 e.p."},
		{bothPass, "Be4-c6", "Be4-c6|bishop c6"},
		{twoBishops, "Qc3", "b2c3|Qc3"},
		{twoBishops, "Bd2-c3", "Bd2-c3|d2c3|♗2c3"},
		{twoBishops, "Bd4-c3", "B4c3"},
		{castles, "O-O", "O-O|o-o|0-0|00|OO|e1g1|Kg1|e1h1|castle kingside|short castle|O–O"},
		{castles, "O-O-O", "O-O-O|0-0-0|ooo|e1c1|e1a1|castles long|queenside"},
		{castles, "Rxa8+", "Rxa8+|Ra8|rxa8#|R:a8|rook takes a8 check"},
		{"4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "castle"},
		{promotes, "b8=Q", "b8=Q|b8q|b7b8q|b8(Q)|b8/Q|b8=♕|b8 queen"},
		{promotes, "b8=B", "b8=B|b8b|b8 bishop"},
		{promotes, "b7xc8=N+", "bxc8=N|b7xc8=N"},
		{knights, "Nbd2", "Nbd2|N1d2|b1d2"},
		{start, "!resign", "resign|Give up"},
	} {
		r := load(t, c.fen)
		for text := range strings.SplitSeq(c.texts, "|") {
			if got, err := r.Parse(0, text); string(got) != c.want {
				t.Errorf("%s: %q is %q, %v; want %q", c.fen, text, got, err, c.want)
			}
		}
	}
}

func TestEveryMoveParsesAsItself(t *testing.T) {
	t.Parallel()
	for _, fen := range []string{bothTake, bothPass, twoBishops, castles, promotes, knights, "7k/8/8/8/1B1B4/8/1B1B4/K7 w - - 0 1"} {
		r := load(t, fen)
		for _, m := range stateOf(t, r).Position.moves() {
			for _, text := range []string{string(m.name), m.discreet(), m.coordinates()} {
				if got, err := r.Parse(0, text); got != m.name {
					t.Errorf("%s: %q is %q, %v; want %q", fen, text, got, err, m.name)
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	marking := play(t, load(t, start, `"grid":[16,0]`), "e4 d5 exd5")
	for text, want := range map[string]string{"5": "Cell 5 is taken", "Qxd5": "is not a cell", "10": "such as `1`"} {
		if _, err := submit(marking, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q for a mark: %v, want %q", text, err, want)
		}
	}
	for _, c := range []struct{ fen, text, want string }{
		{bothTake, "Bxc3", "one of these: `Bd2xc3`, `b2xc3`."},
		{bothPass, "bc6", "one of these: `Be4-c6`, `b5xc6`."},
		{knights, "Nd2", "one of these: `Nbd2`, `Nfd2`."},
		{promotes, "b8", "one of these: `b8=Q`, `b8=R`, `b8=B`, `b8=N`."},
		{castles, "castle", "one of these: `O-O-O`, `O-O`."},
		{start, "hello", "Type one such as `Nc3`, or its two squares: `b1c3`."},
		{start, "O-O", "cannot castle"},
		{"4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "cannot castle"},
		{start, "e5", "nearest legal moves are `e4`"},
		{start, "e4e5", "no piece on e4"},
		{start, "e7e5", "no piece on e7"},
		{start, "Nd2", "Your own piece is on d2"},
		{start, "Bc4", "`bc4` is not legal"},
		{"4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "would put your king in check"},
		{"4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1", "a4", "Your king is in check"},
	} {
		if _, err := submit(load(t, c.fen), c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %q gives %v, want %q", c.fen, c.text, err, c.want)
		}
	}
}
