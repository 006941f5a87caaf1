package engine

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"quickening/bot/card"
	"quickening/bot/text"
)

// decode checks a request's options and returns a pointer to the command's arguments.
func (c *Command) decode(ctx context.Context, req *Request) (reflect.Value, error) {
	args := reflect.New(c.args)
	for i := range req.Args {
		arg := &req.Args[i]
		option := c.Option(arg.Name)
		if option == nil {
			return args, card.Refuse("`/%s` has no option %s. For example: `%s`", c.Path, text.Quote(arg.Name), c.Example)
		}
		if arg.Value = text.Clean(arg.Value, option.Prose); arg.Value == "" {
			continue
		}
		if err := option.set(ctx, args.Elem().FieldByIndex(option.field), *arg); err != nil {
			return args, err
		}
	}
	for _, option := range c.Options {
		if option.Required && req.Arg(option.Name) == "" {
			return args, card.Refuse("`/%s` needs `%s`. For example: `%s`", c.Path, option.Name, c.Example)
		}
	}
	return args, nil
}

func (o *Option) set(ctx context.Context, field reflect.Value, arg card.Arg) error {
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	switch o.Type {
	case NumberType:
		n, err := text.ParseNumber(o.Name, arg.Value, o.Min, o.Max)
		field.SetInt(int64(n))
		return err
	case FlagType:
		flag, err := text.ParseFlag(o.Name, arg.Value)
		field.SetBool(flag)
		return err
	case UserType:
		field.Set(reflect.ValueOf(User{ID: arg.Value, Name: text.Clean(arg.Label, false)}))
	case FileType:
		upload, err := o.fetch(ctx, arg)
		field.Set(reflect.ValueOf(upload))
		return err
	default:
		words, err := o.text(arg.Value)
		field.SetString(words)
		return err
	}
	return nil
}

func (o *Option) text(value string) (string, error) {
	if length := utf8.RuneCountInString(value); length > o.Max {
		return "", card.Refuse("`%s` can be %d characters at most, and yours has %d.", o.Name, o.Max, length)
	}
	if o.Choices != nil {
		value, _, _ = strings.Cut(value, " · ") // Discord may send a whole suggestion
		return text.Pick(o.Name, value, o.Choices)
	}
	return value, nil
}

func (o *Option) fetch(ctx context.Context, arg card.Arg) (Upload, error) {
	if arg.File == nil {
		return Upload{}, card.Refuse("Attach a file as `%s`.", o.Name)
	}
	if arg.File.Size > o.Max {
		return Upload{}, card.Refuse("`%s` can be %s at most, and yours is %s.",
			o.Name, humanize.IBytes(uint64(o.Max)), humanize.IBytes(uint64(arg.File.Size)))
	}
	data, err := arg.File.Fetch(ctx)
	if err != nil {
		return Upload{}, fmt.Errorf("%w: %w", card.Refuse("I could not read that file. Attach it again."), err)
	}
	if len(data) == 0 {
		return Upload{}, card.Refuse("That file is empty.")
	}
	return Upload{Name: arg.Value, Data: data}, nil
}

// input is a request as the journal keeps it: without prose or anyone's identity.
func (c *Command) input(req *Request) string {
	var b strings.Builder
	b.WriteString("/" + c.Path)
	for _, arg := range req.Args {
		switch option := c.Option(arg.Name); {
		case option.Hidden || arg.Value == "":
		case option.Prose || option.Type == UserType:
			b.WriteString(" " + arg.Name + ":…")
		default:
			b.WriteString(" " + arg.Name + ":" + text.ReplaceMentions(arg.Value, func(_, _ string) string { return "@…" }))
		}
	}
	return b.String()
}
