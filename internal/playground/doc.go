// Package playground is a strict stand-in for Discord, with a web client. An
// unmodified bot connects to it over real HTTP and a real WebSocket on
// loopback. Tests usually reach it through package playtest, which wraps what
// follows in helpers that fail the test.
//
// # Starting
//
// [Start] takes [Options] and listens. Give the bot [Server.APIURL] and
// [Token], then call [Server.WaitReady]. For HTTP interactions give it
// [Server.PublicKey] too, and call [Server.SetEndpoints]. [Server.URL] is the
// web client.
//
// # The world
//
// A [Server] embeds a default [World] whose ids never change: s.Alex, s.Sam,
// s.General, s.Thread and so on. [Server.AddGuild], [Server.AddPerson] and
// [Guild.AddChannel] add more. Methods of [Guild], [Channel] and [Person] do
// what an admin could: deny a permission, rename, delete, archive, remove the
// bot.
//
// # Acting
//
// A [Person] can do only what a real client would let them do, and gets an
// error for anything else:
//
//	act, err := s.Alex.Slash(s.General, "/tictactoe opponent:Sam", nil)
//	answer, err := act.Wait(ctx)
//	act, err = s.Sam.Click(answer.Message, "Accept")
//
// There are also [Person.Suggest], [Person.Pick] and [Person.Submit]. What a
// lagging or hostile client could send has its own names: [Person.ClickStale],
// [Person.Forge], [Person.Raw] and [Action.Redeliver]. Each gives an [Action]:
// Wait returns the first [Answer], and Outcome follows a deferred one.
//
// A [Message] is a snapshot that never changes; do not write to its slices.
// [Channel.Wait], [Channel.WaitMessage] and [Server.WaitStats] block on a
// condition without polling.
//
// # Strictness
//
// A request that Discord would refuse gets Discord's status and code. What only
// a faulty bot would cause is also recorded as a [Violation], and so is an
// interaction that is answered late or never. [Server.Calls] is the log of REST
// calls, and [Message.Pinged] and [Person.Pings] say who was really notified.
//
// Token lifetimes, message ages and ids follow [Options.Now]. The 3 s limit,
// rate limits and latency always run on real time, so that a jump of the clock
// makes nothing in flight late.
//
// # Faults
//
// [Server.SetFault] sees each REST call and may delay, hang, drop or fail it.
// [Server.DropGateway], [Server.CloseGateway], [Server.RequestReconnect],
// [Server.InvalidateSessions], [Server.SilenceGateway] and
// [Server.SpoilHandshakes] disturb the gateway.
//
// All methods are safe for concurrent use. Memory is bounded: old messages,
// tokens, calls and violations are forgotten.
package playground
