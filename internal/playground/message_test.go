package playground_test

import (
	"testing"

	"github.com/parlor/parlor/internal/playground"
)

func TestAShortNumberIsNotFoundInATimestampOrAnID(t *testing.T) {
	m := playground.Message{Content: "`3456` by <@1052770304000011110>, due <t:1798882222:R> at https://discord.com/channels/@me/1588850676365437856 or 90817263"}
	for text, want := range map[string]bool{
		"3456": true, "0817": true, "1798882222": true, "1052770304000011110": true, "<t:": true,
		"2222": false, "1111": false, "6543": false,
	} {
		equal(t, text, m.Has(text), want)
	}
}
