package export

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/web/page"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// storedAPI takes the place of the explorer's api.js, and answers from the file itself.
//
//go:embed api.js
var storedAPI []byte

// pageHead forbids the network, and hides what needs a server.
const pageHead = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline' data:; img-src data:; base-uri 'none'; form-action 'none'">
  <style>.served { display: none !important }</style>
  <script type="importmap">{"imports": %s}</script>
  `

// A storedGame is what the page knows before it opens any chunk.
type storedGame struct {
	Info      tablebase.Info `json:"info"`
	Name      string         `json:"name,omitempty"`
	About     []string       `json:"about"`
	Strategy  games.Player   `json:"strategy"`
	ChunkSize int            `json:"chunk_size"`
}

// writeHTML writes the explorer's page with the game at the end of its body. A
// user's text is there only as JSON, in which Go escapes every "<", or in base 64.
func writeHTML(ctx context.Context, g *graph, w *bufio.Writer) error {
	whole, err := standalonePage()
	if err != nil {
		return err
	}
	info := g.Table.Info()
	about := slices.DeleteFunc(append([]string{info.Rules.Declared.About}, g.About...), func(text string) bool { return text == "" })
	game, err := json.Marshal(storedGame{info, info.Rules.Declared.Name, about, g.Strategy, chunkSize})
	if err != nil {
		return err
	}
	before, after, _ := strings.Cut(whole, "</body>")
	fmt.Fprintf(w, "%s<script type=\"application/json\" id=\"stored-game\">%s</script>\n", before, game)
	c := newChunk()
	err = g.each(ctx, func(s *stop) error {
		if err := c.add(g, s); err != nil || len(c.Positions) < chunkSize && int(s.id) < len(g.nodes)-1 {
			return err
		}
		packed, err := c.pack()
		if err == nil {
			_, err = fmt.Fprintf(w, "<script type=\"application/octet-stream\" class=\"stored-chunk\">%s</script>\n", base64.StdEncoding.EncodeToString(packed))
		}
		c = newChunk()
		return err
	})
	fmt.Fprint(w, "</body>", after)
	return err
}

var (
	mediaTypes = map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
	// A module in a data: address has no folder, so it imports by bare names, which the import map resolves.
	relativeImport = regexp.MustCompile(`\b(from|import) "\./`)
)

// standalonePage returns the explorer's page with each of its files as a data: address.
func standalonePage() (string, error) {
	index, err := fs.ReadFile(page.Files, "index.html")
	if err != nil {
		return "", err
	}
	files, err := fs.ReadDir(page.Files, ".")
	if err != nil {
		return "", err
	}
	text, modules := string(index), map[string]string{}
	for _, file := range files {
		name := file.Name()
		content, err := fs.ReadFile(page.Files, name)
		if err != nil {
			return "", err
		}
		if name == "api.js" {
			content = storedAPI
		}
		content = relativeImport.ReplaceAll(content, []byte(`$1 "`))
		address := "data:" + mediaTypes[path.Ext(name)] + ";charset=utf-8;base64," + base64.StdEncoding.EncodeToString(content)
		if text = strings.ReplaceAll(text, `="`+name+`"`, `="`+address+`"`); path.Ext(name) == ".js" {
			modules[name] = address
		}
	}
	imports, err := json.Marshal(modules)
	return strings.Replace(text, "<title>", fmt.Sprintf(pageHead, imports)+"<title>", 1), err
}
