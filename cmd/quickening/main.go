// Quickening is a Discord bot for play-by-post games about Immortals.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type cli struct {
	Play playCommand `cmd:"" help:"Play at a table in the terminal. Needs no token."`
	Run  runCommand  `cmd:"" help:"Run the bot on Discord. Needs DISCORD_TOKEN, from the environment or .env."`

	Doctor  doctorCommand  `cmd:"" help:"Check the token, database, clock and registration, and say how to mend each."`
	Backup  backupCommand  `cmd:"" help:"Copy the database to a new file. The bot may be running."`
	Restore restoreCommand `cmd:"" help:"Put a backup in place of the database, which is kept. Stop the bot first."`
	Health  healthCommand  `cmd:"" help:"Ask a running bot's /healthz, for a container's health check."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

func main() {
	if err := execute(); err != nil {
		fmt.Fprintln(os.Stderr, "quickening:", err)
		os.Exit(1)
	}
}

func execute() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(&cli{}, kong.Name("quickening"), kong.UsageOnError(),
		kong.Description("A Discord bot for play-by-post games about Immortals."),
		kong.BindTo(ctx, (*context.Context)(nil)))
	return command.Run()
}
