package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	dt "quickening/bot/discordtest"
)

var binaryDir string

func TestMain(m *testing.M) {
	var err error
	if binaryDir, err = os.MkdirTemp("", "quickening-test-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaryDir) }()
	m.Run()
}

// buildBinary builds the program once for all the tests that run it.
var buildBinary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(binaryDir, "quickening.exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

// process is a run of the built binary. Read its output only after wait or kill.
type process struct {
	*exec.Cmd
	output bytes.Buffer
	wait   func() error
}

// launch starts the binary in dir. Of the bot's settings it has only those in env.
func launch(t *testing.T, dir string, env []string, args ...string) *process {
	t.Helper()
	path, err := buildBinary()
	require.NoError(t, err)
	p := &process{Cmd: exec.Command(path, args...)}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "DISCORD_") && !strings.HasPrefix(variable, "QUICKENING_") {
			p.Env = append(p.Env, variable)
		}
	}
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(p.Env, env...), &p.output, &p.output
	require.NoError(t, p.Start())
	p.wait = sync.OnceValue(p.Wait)
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("the bot's log:\n%s", &p.output)
		}
	})
	return p
}

// kill ends the process with SIGKILL, if it still runs.
func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.wait()
}

func standIn(t *testing.T, opts dt.Options) *dt.Server {
	s := dt.New(t, opts)
	t.Cleanup(s.Close)
	return s
}

// startBot runs the bot in dir against a stand-in, and waits until it serves.
func startBot(t *testing.T, s *dt.Server, dir string, env ...string) *process {
	t.Helper()
	s.DropSockets() // those of a bot that was just killed
	p := launch(t, dir, append(s.Env(), env...), "run")
	s.AwaitReady()
	return p
}
