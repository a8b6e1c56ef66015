package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/rs/cors"
)

// ParseOrigin spells an origin as a browser sends it. Two origins stand for any
// site: "*", and "null", which a page from disk sends and any other page can.
func ParseOrigin(text string) (origin string, anyone bool, err error) {
	if text = strings.ToLower(strings.TrimSpace(text)); text == "*" || text == "null" {
		return text, true, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.Contains(text, "*") || strings.TrimSuffix(text, "/") != u.Scheme+"://"+u.Host {
		return "", false, fmt.Errorf("%q is not an origin; give a scheme, a host and any port, with no path, as in http://localhost:5173", text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, usualPort), false, nil
}

// allowing lets pages from these origins read h's answers.
func allowing(origins []string, h http.Handler) http.Handler {
	if len(origins) == 0 { // which package cors would take for all
		return h
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead},
		AllowedHeaders: []string{"*"},
	}).Handler(h)
}
