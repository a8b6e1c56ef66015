//go:build !linux

package store

func dropPages([]byte) {}
