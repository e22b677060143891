stages = [tuple(map(int, input().split())) for _ in range(int(input()))]
distance = sum(length for length, _ in stages)
hours = sum(length / speed for length, speed in stages)
print(distance / hours)
