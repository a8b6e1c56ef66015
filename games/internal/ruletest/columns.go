package ruletest

import (
	"encoding/csv"
	"os"
	"testing"
)

// Columns is [Published] for a file whose fields may be empty or hold spaces.
func Columns(t testing.TB, name string) [][]string {
	t.Helper()
	f, err := os.Open("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	r := csv.NewReader(f)
	r.Comma, r.Comment, r.LazyQuotes = '\t', '#', true
	rows, err := r.ReadAll()
	if err != nil || len(rows) == 0 {
		t.Fatalf("%s has no figures: %v", name, err)
	}
	return rows
}
