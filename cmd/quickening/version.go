package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"quickening/storage"
)

// version is set by deploy/release.sh.
var version string

type versionCommand struct{}

// Run prints the version.
func (versionCommand) Run() error {
	build, _ := debug.ReadBuildInfo()
	_, err := fmt.Printf("quickening %s, database format %d, %s %s/%s\n",
		cmp.Or(version, build.Main.Version), storage.Format(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
