// Package journal is a build's work so far.
package journal

// Magic starts every journal.
const Magic = "mexbase unfinished build\n"
