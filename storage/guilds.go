package storage

import "time"

// Guild is a Discord server with at least one campaign.
type Guild struct {
	ID      string
	Removed time.Time // when the bot left it; zero while it is there
}

// Guilds lists the guilds that have campaigns.
func (r Reader) Guilds() ([]Guild, error) {
	columns := func(g *Guild) args { return args{&g.ID, instant{&g.Removed}} }
	return collect(r, columns, `SELECT guild, min(removed) FROM campaigns WHERE guild <> '' GROUP BY guild`)
}

// GuildOf returns the guild of a campaign, or nil.
func (r Reader) GuildOf(campaign string) (*string, error) {
	return first(collect(r, only[string], `SELECT guild FROM campaigns WHERE id = ? AND guild <> ''`, campaign))
}

// SetRemoved records when the bot left a guild, unless it knows already. The
// zero time records its return.
func (db *DB) SetRemoved(guild string, when time.Time) error {
	return db.exec(`UPDATE campaigns SET removed = ?2 WHERE guild = ?1 AND (removed IS NULL) <> (?2 IS NULL)`, guild, at(when))
}
