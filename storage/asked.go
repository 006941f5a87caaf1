package storage

import "time"

// AskedBackup names a backup that the host asks for, so that it goes with the daily ones in time.
func AskedBackup(path string, now time.Time) string { return backupName(path, now, "asked") }
