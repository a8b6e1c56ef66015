package web

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestParseOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"http://localhost:5173": "http://localhost:5173", "HTTP://LocalHost:80/": "http://localhost", "https://[::1]:443": "https://[::1]",
		"http://localhost:8080": "http://localhost:8080", "*": "*", "null": "null",
		"": "", "localhost:5173": "", "http://localhost/app": "", "http://localhost?a": "", "http://me@localhost": "", "http://*": "",
	} {
		if got, anyone, err := ParseOrigin(text); got != want || (err != nil) != (want == "") || anyone != (want == "*" || want == "null") {
			t.Errorf("%q gives %q, %t, %v; want %q", text, got, anyone, err, want)
		}
	}
}

func TestOnlyAllowedOriginsMayRead(t *testing.T) {
	const app, other = "http://localhost:5173", "http://localhost:5174"
	s := newSite(t)
	for _, c := range []struct {
		allowed                    []string
		method, path, origin, want string
	}{
		{nil, http.MethodGet, "/api/tables", app, ""},
		{[]string{app}, http.MethodGet, "/api/tables", app, app},
		{[]string{app}, http.MethodGet, "/api/lookup?table=missing", app, app}, // an error must be readable too
		{[]string{app}, http.MethodOptions, "/api/tables", app, app},
		{[]string{app}, http.MethodGet, "/api/tables", other, ""},
		{[]string{app}, http.MethodGet, "/api/tables", "null", ""},
		{[]string{"*"}, http.MethodGet, "/api/tables", other, "*"},
	} {
		r, w := httptest.NewRequest(c.method, "http://localhost:8080"+c.path, nil), httptest.NewRecorder()
		r.Header.Set("Origin", c.origin)
		r.Header.Set("Access-Control-Request-Method", http.MethodGet)
		allowing(c.allowed, s.handler).ServeHTTP(w, r)
		if got := w.Header().Get("Access-Control-Allow-Origin"); got != c.want {
			t.Errorf("%+v: allows %q", c, got)
		}
	}
}
