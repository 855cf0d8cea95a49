package markup

import "cmp"

// MessageURL is the address of a message. In a text a client draws it as the channel's
// name, and it can be a button's URL. The guild is empty for a DM.
func MessageURL(guild, channel, message string) string {
	return "https://discord.com/channels/" + cmp.Or(guild, "@me") + "/" + channel + "/" + message
}
