<?php
/**
 * Plugin Name: Shopclerk chat
 * Description: Shows Shopclerk's chat, and tells it which customer is signed in.
 *
 * Copy this file to wp-content/mu-plugins/, and put these in wp-config.php, from Shopclerk's admin (Chat widgets):
 *
 *     define('SHOPCLERK_URL', 'https://shopclerk.example.com');
 *     define('SHOPCLERK_WIDGET', 'WIDGET_KEY');
 *     define('SHOPCLERK_SECRET', 'SIGNING_SECRET');
 */

if (!defined('ABSPATH') || !defined('SHOPCLERK_URL') || !defined('SHOPCLERK_WIDGET') || !defined('SHOPCLERK_SECRET')) {
    return;
}

function shopclerk_base64url(string $bytes): string
{
    return rtrim(strtr(base64_encode($bytes), '+/', '-_'), '=');
}

// Only the id is signed: WooCommerce lets a customer type any email, and verifies none.
function shopclerk_token(int $customer_id): string
{
    $header = shopclerk_base64url(json_encode(['alg' => 'HS256', 'typ' => 'JWT']));
    $claims = shopclerk_base64url(json_encode(['sub' => (string) $customer_id, 'exp' => time() + 3600]));
    return "$header.$claims." . shopclerk_base64url(hash_hmac('sha256', "$header.$claims", SHOPCLERK_SECRET, true));
}

function shopclerk_send_token(): void
{
    nocache_headers();
    wp_send_json(['token' => is_user_logged_in() ? shopclerk_token(get_current_user_id()) : null]);
}

add_action('wp_ajax_shopclerk_token', 'shopclerk_send_token');
add_action('wp_ajax_nopriv_shopclerk_token', 'shopclerk_send_token');

// The page is the same for everybody, so a page cache can never hand one customer's token to another.
add_action('wp_footer', function (): void {
    printf(
        '<script src="%s" data-widget="%s" data-shopper-url="%s" async></script>',
        esc_url(rtrim(SHOPCLERK_URL, '/') . '/static/widget/loader.js'),
        esc_attr(SHOPCLERK_WIDGET),
        esc_url(admin_url('admin-ajax.php?action=shopclerk_token', 'relative'))
    );
});
