// Package page holds the explorer's files. It stands apart from the server so
// that an export can carry the page without linking the plots.
package page

import "embed"

// Files are the page, its styles and its scripts.
//
//go:embed *.html *.css *.js *.svg
var Files embed.FS
