package terminal

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/chzyer/readline"
)

const welcome = `Quickening, at a table for one. You are gm, who manages the server.
Begin with:  /campaign start name:The Gathering
Then ` + "`press LABEL` presses a button, `as NAME` takes a player's seat and `help` lists the rest. Ctrl-D leaves.\n\n"

// Script plays each line of a script, echoing it. A refusal does not stop it.
func (t *Table) Script(ctx context.Context, script io.Reader) error {
	lines := bufio.NewScanner(script)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() && ctx.Err() == nil {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if line != "" && line[0] != '#' {
			t.print(t.prompt() + line + "\n")
		}
		if err := t.Exec(ctx, line); err != nil && !errors.Is(err, ErrRefused) {
			return err
		}
	}
	return lines.Err()
}

// Interact plays at a prompt until the end of input.
func (t *Table) Interact(ctx context.Context) error {
	input, err := readline.NewEx(&readline.Config{AutoComplete: completer{t}})
	if err != nil {
		return err
	}
	defer func() { _ = input.Close() }()
	t.print(welcome)
	for ctx.Err() == nil {
		input.SetPrompt(t.prompt())
		line, err := input.Readline()
		if errors.Is(err, io.EOF) || errors.Is(err, readline.ErrInterrupt) || line == "quit" || line == "exit" {
			return nil
		}
		if err == nil {
			err = t.Exec(ctx, line)
		}
		if err != nil && !errors.Is(err, ErrRefused) {
			return err
		}
	}
	return nil
}

func (t *Table) prompt() string { return t.seat.User.Name + "> " }

// completer completes a command's path, and then its options' names.
type completer struct{ t *Table }

func (c completer) Do(line []rune, at int) (endings [][]rune, shared int) {
	typed := string(line[:at])
	word := typed[strings.LastIndexByte(typed, ' ')+1:]
	offer := func(whole, begun string) {
		if ending, ok := strings.CutPrefix(whole, begun); ok {
			endings = append(endings, []rune(ending))
		}
	}
	for _, command := range c.t.engine.Commands() {
		if command.Menu == "" {
			offer("/"+command.Path+" ", typed)
		}
	}
	if command, _ := c.t.findCommand(typed); command != nil && strings.Contains(typed, command.Path+" ") {
		endings = nil
		for _, option := range command.Options {
			if !option.Hidden && !strings.Contains(typed, option.Name+":") {
				offer(option.Name+":", word)
			}
		}
	}
	return endings, len([]rune(word))
}
