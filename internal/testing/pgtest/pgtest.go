// Package pgtest gives a test a PostgreSQL store of its own, on the server that
// PARLOR_TEST_POSTGRES names, and a way to lose that server for a while.
package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const variable = "PARLOR_TEST_POSTGRES"

// URL returns the address of a new, empty schema, which is dropped at clean-up.
// Without a server it skips the test, or fails it in CI.
func URL(t testing.TB) string {
	t.Helper()
	server := os.Getenv(variable)
	if server == "" {
		if os.Getenv("CI") != "" {
			t.Fatalf("%s must be set in CI", variable)
		}
		t.Skipf("set %s to the URL of a PostgreSQL server to run this test", variable)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, server, "DROP SCHEMA "+schema+" CASCADE") })

	u := parse(t, server)
	query := u.Query()
	query.Set("search_path", schema)
	u.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return u.String()
}

// Exec runs SQL at an address, and fails the test if that fails.
func Exec(t testing.TB, address, sql string) {
	t.Helper()
	// The test's own context is over by clean-up.
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, sql); err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
}

func parse(t testing.TB, address string) *url.URL {
	t.Helper()
	u, err := url.Parse(address)
	if err != nil {
		t.Fatalf("%s should be a URL", variable)
	}
	return u
}
