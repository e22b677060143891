#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    long long k;
    std::cin >> n >> k;
    std::vector<long long> warmUp(n), period(n);
    for (int i = 0; i < n; i++) std::cin >> warmUp[i] >> period[i];

    // Builds the last time that is too early, from its highest bit down.
    long long tooEarly = 0;
    for (long long step = 1LL << 50; step > 0; step /= 2) {
        long long loaves = 0;
        for (int i = 0; i < n; i++) loaves += std::max(0LL, tooEarly + step - warmUp[i]) / period[i];
        if (loaves < k) tooEarly += step;
    }
    std::cout << tooEarly + 1 << '\n';
}
