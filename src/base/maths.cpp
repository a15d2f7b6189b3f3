#include "base/maths.hpp"

#include <cmath>
#include <limits>

namespace troupe::maths {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// An unevaluated sum with about 106 bits, so that a plain series still rounds to the nearest double.
struct Wide {
    double high = 0, low = 0;
};

constexpr Wide halfPi{1.5707963267948966, 6.123233995736766e-17};
constexpr double halfPiTail = -1.4973849048591698e-33;
constexpr Wide logOfTwo{0.6931471805599453, 2.3190468138462996e-17};

Wide exactSum(double a, double b) {
    const double sum = a + b;
    const double part = sum - a;
    return {sum, (a - (sum - part)) + (b - part)};
}

Wide exactProduct(double a, double b) {
    const auto halves = [](double x) {
        const double spread = x * (0x1p27 + 1);
        const double high = spread - (spread - x);
        return Wide{high, x - high};
    };
    const Wide x = halves(a), y = halves(b);
    const double product = a * b;
    return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

Wide operator-(Wide a) {
    return {-a.high, -a.low};
}

Wide operator+(Wide a, Wide b) {
    const Wide sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + (a.low + b.low));
}

Wide operator-(Wide a, Wide b) {
    return a + -b;
}

Wide operator*(Wide a, Wide b) {
    const Wide product = exactProduct(a.high, b.high);
    return exactSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

Wide operator/(Wide a, Wide b) {
    const double first = a.high / b.high;
    return exactSum(first, (a - b * Wide{first}).high / b.high);
}

/// 1 - s/((n+1)(n+2)) * (1 - s/((n+3)(n+4)) * ...): the cosine for n = 0, and sin(x)/x for n = 1.
Wide alternatingSeries(Wide square, int n) {
    double tail = 1;
    for (int k = n + 20; k >= n + 4; k -= 2) tail = 1 - square.high * tail / ((k + 1) * (k + 2));
    Wide sum{tail};
    for (int k = n + 2; k >= n; k -= 2) sum = Wide{1} - square * sum / Wide{(k + 1.0) * (k + 2)};
    return sum;
}

double shiftedSine(double x, int quarterTurns) {
    if (!std::isfinite(x)) return notANumber;
    // Past this a double no longer resolves a fraction of a turn, so only staying in range matters.
    if (std::fabs(x) > 0x1p50) x = std::fmod(x, 2 * pi);
    const double quarters = round(x / halfPi.high);
    const Wide rest = Wide{x} - exactProduct(quarters, halfPi.high) - exactProduct(quarters, halfPi.low) -
                      Wide{quarters * halfPiTail};
    const auto quadrant = (static_cast<long long>(quarters) + quarterTurns) & 3;
    const Wide value = quadrant % 2 == 0 ? rest * alternatingSeries(rest * rest, 1) : alternatingSeries(rest * rest, 0);
    return quadrant < 2 ? value.high : -value.high;
}

/// x + x s/3 + x s^2/5 + ...: atanh for s = x^2 and atan for s = -x^2, for |x| up to 0.42.
Wide oddSeries(Wide x, Wide square) {
    double tail = 0;
    for (int k = 61; k > 11; k -= 2) tail = 1.0 / k + square.high * tail;
    Wide sum{tail};
    for (int k = 11; k >= 1; k -= 2) sum = Wide{1} / Wide{static_cast<double>(k)} + square * sum;
    return x * sum;
}

/// For 0 <= small <= large.
Wide octantAngle(double small, double large) {
    if (small == 0) return {};
    if (std::isinf(large)) return std::isinf(small) ? halfPi * Wide{0.5} : Wide{};
    int exponent = 0;
    const double scaled = std::frexp(large, &exponent);
    const Wide ratio = Wide{std::ldexp(small, -exponent)} / Wide{scaled};
    if (ratio.high < 0.4142) return oddSeries(ratio, -(ratio * ratio));
    const Wide turned = (ratio - Wide{1}) / (ratio + Wide{1});
    return halfPi * Wide{0.5} + oddSeries(turned, -(turned * turned));
}

Wide logarithm(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        --exponent;
    }
    const Wide ratio = Wide{mantissa - 1} / exactSum(mantissa, 1);
    return logOfTwo * Wide{static_cast<double>(exponent)} + Wide{2} * oddSeries(ratio, ratio * ratio);
}

double exponential(Wide x) {
    const double twos = round(x.high / logOfTwo.high);
    const Wide rest = x - logOfTwo * Wide{twos};
    double tail = 1;
    for (int k = 22; k > 8; --k) tail = 1 + rest.high * tail / k;
    Wide sum{tail};
    for (int k = 8; k >= 1; --k) sum = Wide{1} + rest * sum / Wide{static_cast<double>(k)};
    return std::ldexp(sum.high, static_cast<int>(twos));
}

double positivePower(double base, double exponent) {
    if (base == 1) return 1;
    const double extreme = (base > 1) == (exponent > 0) ? infinity : 0;
    if (base == 0 || std::isinf(base)) return extreme;
    const Wide log = logarithm(base);
    return std::fabs(log.high * exponent) > 800 ? extreme : exponential(log * Wide{exponent});
}

} // namespace

double sin(double radians) {
    return radians == 0 ? radians : shiftedSine(radians, 0);
}
double cos(double radians) {
    return shiftedSine(radians, 1);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return notANumber;
    const double across = std::fabs(x), up = std::fabs(y);
    Wide angle = up <= across ? octantAngle(up, across) : halfPi - octantAngle(across, up);
    if (std::signbit(x)) angle = halfPi * Wide{2} - angle;
    return std::copysign(angle.high, y);
}

double pow(double base, double exponent) {
    if (exponent == 0) return 1;
    if (std::isnan(base) || std::isnan(exponent)) return notANumber;
    if (exponent == 2) return base * base;
    if (base < 0 && std::isfinite(base) && exponent != std::floor(exponent)) return notANumber;
    const double magnitude = positivePower(std::fabs(base), exponent);
    return std::signbit(base) && std::fabs(std::fmod(exponent, 2)) == 1 ? -magnitude : magnitude;
}

double round(double x) {
    const double magnitude = std::fabs(x);
    return magnitude < 0x1p52 ? std::copysign((magnitude + 0x1p52) - 0x1p52, x) : x;
}

double modulo(double x, double divisor) {
    const double rest = std::fmod(x, divisor);
    if (rest == 0) return 0;
    return (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

} // namespace troupe::maths
