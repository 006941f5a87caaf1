package pace

import (
	"time"

	"quickening/bot"
)

const (
	day         = 24 * time.Hour
	maxAwayDays = 90
)

type awayArgs struct {
	Days  *int   `min:"0" max:"90" help:"For how many days; 0, or nothing at all, says that you are back"`
	Until string `help:"Or the last day of it, as 2031-08-24"`
}

func (a awayArgs) end(now time.Time) (time.Time, error) {
	switch {
	case a.Days != nil && a.Until != "":
		return now, bot.Refuse("Give `days` or `until`, not both.")
	case a.Days != nil:
		return now.Add(time.Duration(*a.Days) * day), nil
	case a.Until == "":
		return now, nil
	}
	last, err := time.Parse("2006-1-2", bot.Fold(a.Until))
	if err != nil {
		return now, bot.Refuse("Write `until` as year-month-day, such as `%s`, since 03/04 is read two ways. Or give `days`.",
			now.Add(7*day).Format(time.DateOnly))
	}
	if end := last.Add(day); end.After(now) && last.Sub(now) <= maxAwayDays*day {
		return end, nil
	}
	return now, bot.Refuse("`until` must be within the next %d days.", maxAwayDays)
}

func away(tx *bot.Tx, a awayArgs) error {
	end, err := a.end(tx.Now)
	if err != nil {
		return err
	}
	me := tx.Member()
	var card bot.Card
	switch {
	case end.After(tx.Now):
		tx.SetAway(me, end)
		card.Addf("%s is away, and back %s. Their deadlines wait until then.", tx.Mention(me.ID), bot.When(end))
		if end.Sub(tx.Now) > bot.MaxAway {
			card.Addf("-# A fight or a scene waits %d days at most; then its deadline runs.", bot.MaxAway/day)
		}
	case me.AwayUntil.After(tx.Now) || me.Absent:
		tx.SetAway(me, time.Time{})
		card.Addf("%s is back.", tx.Mention(me.ID))
	default:
		return bot.Refuse("You are not away. To stop your deadlines, say for how long: `/away days:5`.")
	}
	tx.Tell(bot.TopicCampaign, card)
	return nil
}
