// Package browsertest drives Chromium and Firefox for the tests of the page. It
// is empty without the build tag browser.
package browsertest
