// Package data carries the starter plan into the tablegen command, so that it
// works far from this folder. The folder also holds the other plans, sample
// graphs and sample rules, and is the default library of a checkout.
package data

import _ "embed"

//go:embed starter.toml
var starterPlan string

// StarterPlan returns the text of starter.toml.
func StarterPlan() string { return starterPlan }
