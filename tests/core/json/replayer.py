"""Replays the trace on standard input and prints its final tables as JSON.

It shares no code with Moonscope, and uses only what docs/trace-format.md says.
"""

import json
import struct
import sys
from dataclasses import asdict, dataclass, field
from typing import Any, Optional

Json = dict[str, Any]
NIL = "nil 0"


@dataclass
class Node:
    key: str = NIL
    value: str = NIL
    next: Optional[int] = None
    dead: bool = False


@dataclass
class Table:
    array: list[str] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    lastfree: Optional[int] = None
    hint: Optional[int] = None
    metatable: Optional[int] = None

    def reshape(self, event: Json) -> None:
        size = event["array_size"]
        self.array = (self.array + [NIL] * size)[:size]
        self.nodes = [Node() for _ in range(event["node_count"])]
        self.lastfree, self.hint = event["lastfree"], event["hint"]

    def store(self, place: Json, value: str) -> None:
        if "slot" in place:
            self.array[place["slot"] - 1] = value
        else:
            self.nodes[place["node"]].value = value

    def insert(self, node: int, key: str, value: str) -> None:
        self.nodes[node] = Node(key, value, self.nodes[node].next)


long_strings: dict[int, bytes] = {}


def bytes_of(text: Any) -> bytes:
    return text.encode() if isinstance(text, str) else text["bytes"].encode("latin-1")


def remember_long_string(member: Json) -> Json:
    if "string" in member and "text" in member:
        long_strings[member["string"]] = bytes_of(member["text"])
    elif "string" in member and "base" in member:
        shared = long_strings[member["base"]][member["from"] :][: member["length"]]
        before, after = (bytes_of(member.get(end, "")) for end in ("before", "after"))
        long_strings[member["string"]] = before + shared + after
    return member


def plainly(value: Any) -> str:
    """A Lua value as its type and its bits."""
    if value is None:
        return NIL
    if isinstance(value, bool):
        return f"boolean {value:d}"
    if isinstance(value, int):
        return f"integer {value}"
    if isinstance(value, str):
        return "string " + value.encode().hex()
    if "string" in value:
        return "string " + long_strings[value["string"]].hex()
    [(tag, content)] = value.items()
    if tag == "bytes":
        return "string " + bytes_of(value).hex()
    if tag == "float":
        return f"float {struct.unpack('Q', struct.pack('d', float(content)))[0]}"
    if tag == "nan":
        return f"float {int(content, 16)}"
    return f"{tag} {content}"


def apply(tables: dict[int, Table], event: Json) -> None:
    if event["table"] is None:
        return
    if event["type"] in ("create", "snapshot"):
        tables[event["table"]] = Table()
    table = tables[event["table"]]
    key, value = plainly(event.get("key")), plainly(event.get("value"))
    match event["type"]:
        case "create" | "resize":
            table.reshape(event)
        case "snapshot":
            table.reshape(event)
            table.metatable = event["metatable"]
            table.array = [plainly(each) for each in event["array"]]
            table.nodes = [
                Node(plainly(each["key"]), plainly(each["value"]), each["next"], each["dead"])
                for each in event["nodes"]
            ]
        case "write":
            table.store(event["place"], value)
        case "clear_weak":
            table.store(event["place"], NIL)
        case "insert":
            table.insert(event["node"], key, value)
        case "move" if "slot" in event["to"]:
            table.store(event["to"], value)
        case "move" if event["landed"]:
            table.insert(event["to"]["node"], key, value)
        case "relocate":
            table.nodes[event["to"]] = table.nodes[event["from"]]
            table.nodes[event["from"]] = Node()
        case "link":
            table.nodes[event["node"]].next = event["next"]
        case "kill_key":
            table.nodes[event["node"]].dead = True
        case "free_scan":
            table.lastfree = event["lastfree"]
        case "move_hint":
            table.hint = event["hint"]
        case "set_metatable":
            table.metatable = event["metatable"]
        case "free":
            del tables[event["table"]]


def main() -> None:
    tables: dict[int, Table] = {}
    for event in json.load(sys.stdin.buffer, object_hook=remember_long_string)["events"]:
        apply(tables, event)
    json.dump({number: asdict(table) for number, table in tables.items()}, sys.stdout)


if __name__ == "__main__":
    main()
