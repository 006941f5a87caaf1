package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/rs/zerolog"

	"quickening/bot"
	"quickening/bot/app"
	"quickening/bot/discord"
	"quickening/storage"
)

type doctorCommand struct{}

// checkup prints the result of each check, and counts the faults.
type checkup struct{ faults int }

func (c *checkup) run(name string, check func() (string, error)) bool {
	note, err := check()
	if err != nil {
		c.faults++
		fmt.Printf("FAULT %-13s %v\n", name, err)
		return false
	}
	fmt.Printf("ok    %-13s %s\n", name, note)
	return true
}

// Run checks all that it can, and changes nothing.
func (doctorCommand) Run(ctx context.Context) error {
	c, err := loadConfig()
	if err != nil {
		return err
	}
	var checks checkup
	checks.run("database", func() (string, error) { return checkDatabase(c.DB) })
	checks.run("backups", func() (string, error) { return checkBackups(c.DB) })
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	checks.discord(ctx, c)
	if checks.faults > 0 {
		return errors.New(bot.Count(checks.faults, "fault") + " to mend")
	}
	return nil
}

func checkDatabase(path string) (note string, err error) {
	probe, err := os.CreateTemp(filepath.Dir(path), ".doctor")
	if err != nil {
		return "", fmt.Errorf("cannot write beside %s. Make that folder, give it to this user, or set QUICKENING_DB: %w", path, err)
	}
	_ = errors.Join(probe.Close(), os.Remove(probe.Name()))
	err = storage.Inspect(path, func(f *storage.File) error {
		note = fmt.Sprintf("%s is sound, in format %d", path, f.Format)
		if f.Format < storage.Format() {
			note += "; the next `quickening run` backs it up and upgrades it"
		}
		return f.Check()
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path + " does not exist yet; `quickening run` makes it", nil
	case errors.Is(err, storage.ErrNewer):
		return "", err
	case err != nil:
		return "", fmt.Errorf("%s: %w. Check QUICKENING_DB, or `quickening restore` a file from %s", path, err, storage.BackupFolder(path))
	}
	return note, nil
}

func checkBackups(path string) (string, error) {
	backups, err := storage.Backups(path)
	if len(backups) == 0 {
		return "none yet; a running bot makes one a day in " + storage.BackupFolder(path), err
	}
	last := backups[len(backups)-1]
	return fmt.Sprintf("the latest is %s, from %s", last.Path, humanize.Time(last.Made)), nil
}

func (c *checkup) discord(ctx context.Context, settings config) {
	var client *discord.Client
	var application discord.Application
	signedIn := c.run("token", func() (_ string, err error) {
		if client, err = settings.discord(zerolog.Nop()); err == nil {
			application, err = client.Application(ctx)
		}
		return "it is " + application.Name + "'s. Invite: " + application.Invite(), err
	})
	if !signedIn {
		fmt.Println("The clock and the registration can be checked only once the token works.")
		return
	}
	c.run("clock", func() (string, error) {
		theirs, err := client.Clock(ctx)
		if off := time.Since(theirs).Abs().Round(time.Second); err == nil && off > time.Minute {
			err = fmt.Errorf("it is %s away from Discord's, so deadlines would be wrong. Turn on time sync: `timedatectl set-ntp true`", off)
		}
		return "it agrees with Discord's", err
	})
	c.run("registration", func() (string, error) {
		if application.Endpoint != "" {
			return "", errors.New("commands go to another address. Clear Interactions Endpoint URL on the application's General Information page")
		}
		current, err := client.Registered(ctx, application, bot.New(bot.Config{Features: app.Features()}).Commands())
		if err == nil && !current {
			err = errors.New("the commands on Discord are not this version's. `quickening run` registers them")
		}
		return "Discord has this version's commands", err
	})
}
