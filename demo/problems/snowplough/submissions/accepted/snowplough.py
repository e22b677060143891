from collections import deque

DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def fewest_turns(cells):
    """A 0-1 breadth-first search over place and direction: driving on is free, and a turn costs one."""
    start = next(place for place, cell in cells.items() if cell == "S")
    queue = deque((0, start, direction) for direction in DIRECTIONS)
    seen = set()
    while queue:
        turns, place, direction = queue.popleft()
        if cells.get(place, "#") == "#" or (place, direction) in seen:
            continue
        if cells[place] == "G":
            return turns
        seen.add((place, direction))
        queue.appendleft((turns, (place[0] + direction[0], place[1] + direction[1]), direction))
        queue.extend((turns + 1, place, other) for other in DIRECTIONS if other != direction)
    return -1


height, _ = map(int, input().split())
print(fewest_turns({(row, column): cell for row in range(height) for column, cell in enumerate(input())}))
