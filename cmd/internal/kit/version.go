package kit

import (
	"runtime/debug"
)

// release is the version of this source. It is written here, and read by
// scripts/release.sh, because a build need not know its commit or tag.
const release = "1.1.0"

// Version returns the release, with the commit if the build recorded one.
func Version() string {
	version := release
	if info, ok := debug.ReadBuildInfo(); ok {
		var commit, modified string
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				commit = s.Value[:min(12, len(s.Value))]
			case s.Key == "vcs.modified" && s.Value == "true":
				modified = ", modified"
			}
		}
		if commit != "" {
			version += " (commit " + commit + modified + ")"
		}
	}
	return version
}
