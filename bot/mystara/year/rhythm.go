package year

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // a host need not have the zones installed

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"quickening/bot"
)

const (
	daily       = "daily"
	clockLayout = "15:04"
)

// rhythm is a time on the wall clock of one zone, every day or every few weeks.
type rhythm struct {
	Day   string    `json:"day,omitempty"`
	Weeks int       `json:"weeks,omitempty"`
	Clock string    `json:"clock,omitempty"`
	Zone  string    `json:"zone,omitempty"`
	First time.Time `json:"first,omitzero"` // its first date
}

func (r rhythm) String() string {
	days := "every " + r.Day
	if r.Day == daily {
		days = "every day"
	} else if r.Weeks > 1 {
		days = fmt.Sprintf("on %s every %d weeks", r.Day, r.Weeks)
	}
	return days + " at " + r.Clock + ", " + bot.Escape(r.Zone) + " time"
}

func (r rhythm) valid() bool {
	_, badZone := time.LoadLocation(r.Zone)
	_, badClock := time.Parse(clockLayout, r.Clock)
	return badZone == nil && badClock == nil && r.Weeks >= 1 && r.Weeks <= 52
}

// notice is how long before a turn the patrons are reminded.
func (r rhythm) notice() time.Duration {
	if r.Day == daily {
		return 6 * time.Hour
	}
	return 24 * time.Hour
}

// on returns the rhythm's time of day, so many days after the day of t. The
// rhythm must be valid.
func (r rhythm) on(t time.Time) func(days int) time.Time {
	zone, _ := time.LoadLocation(r.Zone)
	clock, _ := time.Parse(clockLayout, r.Clock)
	year, month, day := t.In(zone).Date()
	return func(days int) time.Time {
		return time.Date(year, month, day+days, clock.Hour(), clock.Minute(), 0, 0, zone)
	}
}

// after returns the first date that is later than t.
func (r rhythm) after(t time.Time) time.Time {
	step := 7 * r.Weeks
	if r.Day == daily {
		step = 1
	}
	date := r.on(r.First)
	days := max(0, int(t.Sub(r.First).Hours()/24)/step-1) * step
	for !date(days).After(t) {
		days += step
	}
	return date(days).UTC()
}

// with returns the rhythm as the options change it, starting from now.
func (r rhythm) with(a scheduleArgs, now time.Time) (rhythm, error) {
	r.Day, r.Weeks = cmp.Or(a.Day, r.Day), cmp.Or(a.Weeks, r.Weeks, 1)
	switch {
	case r.Day == "":
		return r, bot.Refuse("Say on which `day` the year turns.")
	case r.Day == daily && a.Weeks > 1:
		return r, bot.Refuse("`weeks` goes with a day of the week, not with `daily`.")
	}
	var badClock, badZone error
	r.Clock, badClock = readClock(cmp.Or(a.Time, r.Clock, "20:00"))
	r.Zone, badZone = readZone(cmp.Or(string(a.Zone), r.Zone))
	if err := cmp.Or(badClock, badZone); err != nil {
		return r, err
	}
	date, days := r.on(now), 0
	for !date(days).After(now) || (r.Day != daily && date(days).Weekday().String() != r.Day) {
		days++
	}
	r.First = date(days).UTC()
	return r, nil
}

func readClock(typed string) (string, error) {
	text := strings.NewReplacer(" ", "", "a.m.", "am", "p.m.", "pm", ".", ":", "h", ":").Replace(bot.Fold(typed))
	for _, layout := range [...]string{clockLayout, "3:04pm", "3pm", "1504", "15:", "15"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(clockLayout), nil
		}
	}
	return "", bot.Refuse("I cannot read %s as a time of day. Write it like `20:00` or `8pm`.", bot.Quote(typed))
}

// zoneName is an option that names a time zone.
type zoneName string

// commonZones are offered, and may be named by their city alone. Any other
// zone can be typed in full.
const commonZones = `UTC Europe/London America/New_York America/Chicago America/Denver America/Los_Angeles
	Europe/Berlin Europe/Paris Australia/Sydney America/Sao_Paulo America/Toronto America/Vancouver America/Phoenix
	America/Anchorage America/Halifax America/Mexico_City America/Bogota America/Santiago America/Argentina/Buenos_Aires
	Pacific/Honolulu Pacific/Auckland Europe/Dublin Europe/Lisbon Europe/Madrid Europe/Rome Europe/Amsterdam
	Europe/Stockholm Europe/Warsaw Europe/Helsinki Europe/Athens Europe/Kyiv Europe/Istanbul Europe/Moscow Africa/Cairo
	Africa/Lagos Africa/Nairobi Africa/Johannesburg Asia/Jerusalem Asia/Dubai Asia/Kolkata Asia/Bangkok Asia/Jakarta
	Asia/Singapore Asia/Manila Asia/Shanghai Asia/Seoul Asia/Tokyo Australia/Perth Australia/Adelaide Australia/Brisbane
	Australia/Melbourne`

func (zoneName) Suggest(_ *bot.Tx, typed string) []bot.Suggestion {
	return bot.Matching(strings.ReplaceAll(typed, " ", "_"), strings.Fields(commonZones))
}

// readZone takes only a place's zone, since "EST" or "+1" would be an hour out
// for half of the year.
func readZone(typed string) (string, error) {
	name := strings.ReplaceAll(bot.Fold(typed), " ", "_")
	for zone := range strings.FieldsSeq(commonZones) {
		if strings.HasSuffix("/"+strings.ToLower(zone), "/"+name) {
			return zone, nil
		}
	}
	titled := strings.ReplaceAll(cases.Title(language.Und).String(strings.ReplaceAll(name, "_", " ")), " ", "_")
	for _, zone := range [...]string{typed, titled} {
		if _, err := time.LoadLocation(zone); err == nil && strings.Contains(zone, "/") {
			return zone, nil
		}
	}
	return "", bot.Refuse("Give the `zone` by its region and city, such as `Europe/London` or `America/New_York`, so that it follows daylight saving.")
}
