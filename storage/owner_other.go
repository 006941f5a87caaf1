//go:build !unix

package storage

// handOver has nothing to do where a new file takes its rights from its folder.
func handOver(string, ...string) {}
