// Generated from docs/openapi.json by `npm run openapi`.
export interface paths {
    "/api/v1/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the buyer's orders, newest first
         * @description Takes the scope `orders`.
         */
        get: operations["Orders_list"];
        put?: never;
        /**
         * Make an order
         * @description 400 `AMOUNT_BELOW_MINIMUM`, with `minimumAmount`, when the gateway's share is too small for every method. 409 `DUPLICATE_REFERENCE` while an open or paid order has that reference. 409 `ENCRYPTION_KEY_MISSING` for a `customer`, on a server that has no key to seal it with. Takes the scope `orders`.
         */
        post: operations["Orders_place"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/wallet/top-ups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make an order that tops the wallet up
         * @description Confirm it like any other. 400 `AMOUNT_BELOW_MINIMUM`. 409 `WALLET_CAP_EXCEEDED`. Takes the scope `orders`.
         */
        post: operations["Orders_topUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an order
         * @description Takes the scope `orders`.
         */
        get: operations["Orders_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that an order can be paid
         * @description Call it just before you open a gateway's window, because some windows charge before the confirm. It reserves nothing. An obstacle is `OUT_OF_STOCK`, `INSUFFICIENT_POINTS`, `INSUFFICIENT_WALLET`, `WALLET_CAP_EXCEEDED`, `FRAUD_BLOCKED` or `ORDER_NOT_PAYABLE`. Takes the scope `orders`.
         */
        get: operations["Orders_check"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/payments/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm a payment
         * @description 200 when the order is `PAID` or `WAITING_FOR_DEPOSIT`. 202 while the outcome is unknown: do not ask the buyer to pay again. 402 `PAYMENT_DECLINED`, with `declineCode`. 409 `AMOUNT_MISMATCH`, `OUT_OF_STOCK`, `INSUFFICIENT_POINTS`, `INSUFFICIENT_WALLET`, `WALLET_CAP_EXCEEDED`, `PAYMENT_IN_PROGRESS`, `ORDER_NOT_PAYABLE`. Takes the scope `orders`.
         */
        post: operations["Orders_confirm"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Refund items or an amount
         * @description By default points go back first, then the wallet, then the gateway's share, within each tax class. Only the units in `items` come back. 202 while the gateway has not answered. 409 `REFUND_EXCEEDS_BALANCE`, `REFUND_IN_PROGRESS`, `REFUND_REFUSED`, `ORDER_NOT_REFUNDABLE`. Takes the scope `refunds`.
         */
        post: operations["Orders_refund"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/refunds/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Show what a refund would return, and to which tenders
         * @description It changes nothing, needs no `reason`, nor a `refundAccount` for a virtual account, and is refused as the refund would be. Takes the scope `refunds`.
         */
        post: operations["Orders_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel an order
         * @description Closes an unpaid order, or takes back every unit that remains and refunds it. What sellers kept from earlier returns stays theirs, and the order then stays `PAID`. 202 while the gateway has not answered. 409 as for a refund, `PAYMENT_IN_PROGRESS`, or `ORDER_ALREADY_PAID` when a deposit came before its account was closed. Takes the scope `refunds`.
         */
        post: operations["Orders_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/confirm-purchase": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm the purchase, which releases its escrow
         * @description 409 `ORDER_NOT_PAID`, `ESCROW_FROZEN`, `REFUND_IN_PROGRESS`. Takes the scope `orders`.
         */
        post: operations["Orders_confirmPurchase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/escrow-schedule": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Move or pause the automatic release
         * @description 409 `ORDER_NOT_PAID`. Takes the scope `orders`.
         */
        put: operations["Orders_schedule"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/orders/{orderNo}/cash-receipt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an order's cash receipt
         * @description 404 `CASH_RECEIPT_NOT_FOUND` if none was requested from Tongbo. The buyer may have asked in the gateway's window. Takes the scope `orders`.
         */
        get: operations["CashReceipt_get"];
        put?: never;
        /**
         * Request a cash receipt
         * @description 201 when it is issued. 202 while it waits for the payment or the gateway. Takes the scope `orders`.
         */
        post: operations["CashReceipt_request"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/points/grants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Grant points
         * @description 409 `POINT_CAP_EXCEEDED`, with `remaining`, past the key's daily cap. Takes the scope `points`.
         */
        post: operations["Point_grant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/points": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the balance of points
         * @description Takes the scope `points`.
         */
        get: operations["Point_points"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/wallet": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the balance of the wallet
         * @description Takes the scope `points`.
         */
        get: operations["Point_wallet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/points/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the changes to points, newest first
         * @description Takes the scope `points`.
         */
        get: operations["Point_pointHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/wallet/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the changes to the wallet, newest first
         * @description Takes the scope `points`.
         */
        get: operations["Point_walletHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/stock/{sku}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the stock of a sku
         * @description Takes the scope `stock`.
         */
        get: operations["Stock_get"];
        /**
         * Set the stock of a sku from a count
         * @description Takes the scope `stock`.
         */
        put: operations["Stock_put"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/stock/{sku}/adjustments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the adjustments of a sku, newest first
         * @description Takes the scope `stock`.
         */
        get: operations["Stock_adjustments"];
        put?: never;
        /**
         * Add units to the stock of a sku, or take some out
         * @description 409 `OUT_OF_STOCK` for more than are on hand, and `STOCK_NOT_COUNTED` for a sku that was never put. Takes the scope `stock`.
         */
        post: operations["Stock_adjust"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sellers/{sellerId}/balance": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a seller's balance
         * @description Takes the scope `sellers`.
         */
        get: operations["SellerBooks_balance"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sellers/{sellerId}/statements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a seller's statements, newest first
         * @description Takes the scope `sellers`.
         */
        get: operations["SellerBooks_statements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sellers/{sellerId}/statements/{id}/lines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the lines of one of a seller's statements
         * @description Takes the scope `sellers`.
         */
        get: operations["SellerBooks_lines"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sellers/{sellerId}/payouts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a seller's payouts, newest first
         * @description Takes the scope `sellers`.
         */
        get: operations["SellerBooks_payouts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sellers/{sellerId}/portal-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a link to a seller's own, read-only page
         * @description Whoever has the link can open the page for 30 minutes. Each call makes a new one. Takes the scope `sellers`.
         */
        post: operations["SellerBooks_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sellers/{sellerId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a seller
         * @description Takes the scope `sellers`.
         */
        get: operations["Sellers_get"];
        /**
         * Add or change a seller
         * @description Takes the scope `sellers`.
         */
        put: operations["Sellers_put"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing-setups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Begin to register a card
         * @description A setup registers one card, within a day. 409 `ENCRYPTION_KEY_MISSING` on a server that could not seal its key. Takes the scope `subscriptions`.
         */
        post: operations["Billing_setUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing-methods": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the buyer's cards, newest first
         * @description Removed ones are left out. Takes the scope `subscriptions`.
         */
        get: operations["Billing_list"];
        put?: never;
        /**
         * Register the card from the gateway's window
         * @description Only for a shop that opened the window itself. 402 `CARD_NOT_REGISTERED`, with `declineCode`, leaves the setup open. 409 `BILLING_SETUP_USED`, `BILLING_SETUP_EXPIRED`, `BILLING_SETUP_IN_PROGRESS`. After 503 `GATEWAY_UNAVAILABLE`, send the same request again: the card may be registered meanwhile. Takes the scope `subscriptions`.
         */
        post: operations["Billing_register"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing-methods/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove a card
         * @description It is charged no more, and is then deleted at the gateway. A subscription that uses it waits for a new card. Takes the scope `subscriptions`.
         */
        delete: operations["Billing_remove"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans/{planId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a plan
         * @description Takes the scope `subscriptions`.
         */
        get: operations["Plans_get"];
        /**
         * Make or change a plan
         * @description Subscribers keep their price and the length of their periods. The name, the seller and `taxFree` count from their next charge. Takes the scope `subscriptions`.
         */
        put: operations["Plans_put"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the plans
         * @description Takes the scope `subscriptions`.
         */
        get: operations["Plans_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the buyer's subscriptions, newest first
         * @description Takes the scope `subscriptions`.
         */
        get: operations["Subscriptions_list"];
        put?: never;
        /**
         * Subscribe the buyer to a plan
         * @description Starts the trial, or makes the first charge. 202 while that is unknown. 402 `PAYMENT_DECLINED`, with `declineCode`. 409 `ALREADY_SUBSCRIBED`, `BILLING_METHOD_UNUSABLE`. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_subscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a subscription
         * @description Takes the scope `subscriptions`.
         */
        get: operations["Subscriptions_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a subscription
         * @description `NOW` refunds the unused whole days. One with no period running, as when it is past due or paused, ends now either way. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause a subscription
         * @description Its unused whole days are kept for the resume. 409 `SUBSCRIPTION_NOT_ACTIVE`, `PAYMENT_IN_PROGRESS`. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * End a pause, or take back a cancel at the period's end
         * @description 409 `SUBSCRIPTION_NOT_ACTIVE` once it is canceled. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/change": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change the plan, the quantity or the card
         * @description Dearer terms start now, and the difference for the days left is charged: 202 while that is unknown, and 402 `PAYMENT_DECLINED` leaves the terms as they were. Cheaper terms, and periods of another length, start with the next period. 409 `ALREADY_SUBSCRIBED`, `BILLING_METHOD_UNUSABLE`, `PAYMENT_IN_PROGRESS`, `REFUND_IN_PROGRESS`, `SUBSCRIPTION_NOT_ACTIVE`. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_change"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/reprice": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move a subscriber to the plan's present price
         * @description It counts from the next period. A higher price is charged only once the buyer has consented. 409 `PLAN_INTERVAL_CHANGED`. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_reprice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/consent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Record the buyer's consent to the first charge after a trial, or to a higher price
         * @description Call it only on the buyer's own, separate act. 409 `CONSENT_TOO_EARLY`, with `opensOn`, `CONSENT_NOT_NEEDED`, `AMOUNT_MISMATCH`. Takes the scope `subscriptions`.
         */
        post: operations["Subscriptions_consent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/subscriptions/{id}/portal-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a link to the buyer's page
         * @description For 8 days, whoever has it can see the subscription, change its card, consent and cancel. Each call makes a new one. Takes the scope `subscriptions`.
         */
        post: operations["PortalLinks_make"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List events, oldest first, in the webhook's shape
         * @description A reader that keeps asking from `nextCursor` misses none. 410 `CURSOR_EXPIRED` if events after it are no longer kept. Takes the scope `events`.
         */
        get: operations["Events_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/personal-data/erase": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Erase what no law makes the shop keep of the buyer
         * @description 409 `BUYER_HAS_OPEN_BUSINESS` while a payment, refund, dispute or subscription is open: `open` says which. Takes the scope `privacy`.
         */
        post: operations["Privacy_erase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/cash-receipts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List cash receipts, the newest order first */
        get: operations["CashReceipts_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/cash-receipts/{orderNo}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry a cash receipt
         * @description Resets its tries, tries at once and answers the result.
         */
        post: operations["CashReceipts_retry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/balances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a buyer's balances, reservations and debts */
        get: operations["PointAdmin_balances"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/points/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes to a buyer's points, newest first */
        get: operations["PointAdmin_pointHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/wallet/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes to a buyer's wallet, newest first */
        get: operations["PointAdmin_walletHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See whether a buyer id has ever been used */
        get: operations["Buyers_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/erase": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Erase a buyer's personal data
         * @description 409 `BUYER_HAS_OPEN_BUSINESS` while a payment, refund, dispute or subscription is open: `open` says which.
         */
        post: operations["PrivacyAdmin_erase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/orders/{orderNo}/retained-customer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read the customer that is kept apart after an erasure
         * @description 404 `NOTHING_RETAINED`.
         */
        post: operations["PrivacyAdmin_retained"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List fraud rules */
        get: operations["Fraud_listRules"];
        put?: never;
        /**
         * Add a fraud rule
         * @description It applies here at once, and on other instances within a second. If the very same rule exists, that is the answer.
         */
        post: operations["Fraud_addRule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-rules/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Replace a fraud rule */
        put: operations["Fraud_replaceRule"];
        post?: never;
        /** Delete a fraud rule */
        delete: operations["Fraud_deleteRule"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List fraud reviews, the open ones by default */
        get: operations["Fraud_listReviews"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-reviews/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve a payment under review, which unfreezes its escrow */
        post: operations["FraudReviews_approve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-reviews/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reject a payment under review, which refunds it
         * @description With a `refundAccount` the answer is 202 and a request, which a second operator must approve. If the gateway refuses that refund, the review opens again.
         */
        post: operations["FraudReviews_reject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers/{sellerId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a seller */
        get: operations["SellerControls_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers/{sellerId}/hold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Keep a seller out of payouts
         * @description A bank file that was made before is not changed.
         */
        post: operations["SellerControls_hold"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers/{sellerId}/unhold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Let a held seller be paid again */
        post: operations["SellerControls_unhold"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers/{sellerId}/recheck": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask the bank and the payout service about a seller again
         * @description The answers follow shortly.
         */
        post: operations["SellerControls_recheck"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payout-recipients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List sellers as the payout service knows them */
        get: operations["SellerControls_listRecipients"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/seller-debts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the sellers who owe money, oldest debt first */
        get: operations["SellerControls_listDebts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/seller-debts/by-age": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Add up sellers' debts by their age */
        get: operations["SellerControls_debtsByAge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/settlements/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Settle all that was released up to now or the end of that day */
        post: operations["Settlements_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/settlements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List sellers' statements, newest first */
        get: operations["Settlements_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/settlements/{id}/lines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a statement's lines */
        get: operations["Settlements_lines"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/settlements/{id}/lines.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a statement's lines as CSV */
        get: operations["Settlements_linesCsv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List sellers */
        get: operations["Settlements_sellers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers/{sellerId}/confirm-account": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm a seller's changed account, so that payouts go to it
         * @description 409 `ACCOUNT_CHANGED` if it may not be the account that you saw.
         */
        post: operations["Settlements_confirmAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sellers/{sellerId}/balance": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read what a seller is owed */
        get: operations["Settlements_balance"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payout-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List transfer files, newest first */
        get: operations["Payouts_files"];
        put?: never;
        /**
         * Put the statements that are due into a batch, for the bank or the payout service
         * @description One payout for each seller, of the lesser of what is due and what is owed. At most 2000 in one file. 409 `NOTHING_TO_PAY`.
         */
        post: operations["Payouts_export"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payout-files/{id}/transfers.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a file's open payouts for the bank, with whole account numbers */
        get: operations["Payouts_download"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payout-files/{id}/transfers.xlsx": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the same as a workbook */
        get: operations["Payouts_downloadWorkbook"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/bank-file-layout": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the bank file's columns */
        get: operations["Payouts_layout"];
        /** Choose the bank file's columns and their order */
        put: operations["Payouts_setLayout"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payouts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List payouts, newest first */
        get: operations["Payouts_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payouts/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take up a payout's transfer now
         * @description One that may have been made is looked up first, as always.
         */
        post: operations["Transfers_retry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/disputes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List disputes, newest first */
        get: operations["Disputes_list"];
        put?: never;
        /**
         * Open a dispute
         * @description While it is open, no hold of the order is released (409 `ESCROW_FROZEN`), no refund is taken (409 `ORDER_DISPUTED`), and its money stays out of payouts.
         */
        post: operations["Disputes_open"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/disputes/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Correct an open dispute's amount, deadline, reason or reference
         * @description 409 `APPROVAL_REQUIRED` for a lower amount, which takes two operators.
         */
        patch: operations["Disputes_amend"];
        trace?: never;
    };
    "/api/v1/admin/disputes/{id}/evidence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gather what Tongbo knows of the disputed sale */
        get: operations["Disputes_evidence"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/subscriptions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List subscriptions, newest first */
        get: operations["SubscriptionOperators_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/subscriptions/postponed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the subscriptions whose renewal fails through no fault of the buyer's */
        get: operations["SubscriptionOperators_postponed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/subscriptions/revenue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Show monthly recurring revenue and churn */
        get: operations["SubscriptionOperators_revenue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/subscriptions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a subscription, with its card, its charges and its timeline */
        get: operations["SubscriptionOperators_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/subscriptions/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try an overdue renewal now
         * @description It uses up none of the dunning schedule.
         */
        post: operations["SubscriptionOperators_retry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/subscriptions/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a subscription at its period's end
         * @description To return money as well, ask for a forced cancel of its order, which takes two operators.
         */
        post: operations["SubscriptionOperators_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/ledger/trial-balance": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Add up each account's debits and credits, for all time or a period */
        get: operations["Ledger_trialBalance"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/ledger/trial-balance.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the trial balance as CSV */
        get: operations["Ledger_trialBalanceCsv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/ledger/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List journal entries, newest first */
        get: operations["Ledger_entries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/ledger/entries.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download journal entries as CSV: oldest first, a row for each line */
        get: operations["Ledger_entriesCsv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Audit the books now
         * @description The routine audit, which reads what has happened since the last one, and a share of the old records. A viewer starts none, and gets the latest report, or 404 `AUDIT_NOT_FOUND` if there has been none.
         */
        get: operations["Reconciliation_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/audit/full": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Audit every record now
         * @description Its time grows with the orders.
         */
        post: operations["Reconciliation_auditAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reconcile against the gateway's list
         * @description 503 `RECONCILIATION_FAILED` if the pull breaks off.
         */
        post: operations["Reconciliation_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reconcile against a CSV or xlsx file
         * @description The body is the file, of up to 256 MiB.
         */
        post: operations["Reconciliation_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List runs, newest first */
        get: operations["Reconciliation_runs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/mismatches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List mismatches, the open ones by default */
        get: operations["Reconciliation_mismatches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/mismatches/{id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Close a mismatch with a note
         * @description It moves no money.
         */
        post: operations["Reconciliation_resolve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/mismatches/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Close many mismatches with one note
         * @description It moves no money.
         */
        post: operations["Mismatches_resolve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/foreign-order-ids": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the prefixes of order ids that are another system's */
        get: operations["Mismatches_listForeignIds"];
        put?: never;
        /**
         * State that order ids with a prefix are another system's
         * @description Runs pass over them, and their open mismatches are resolved. An id of Tongbo's own form is never passed over.
         */
        post: operations["Mismatches_addForeignIds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reconciliations/foreign-order-ids/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Have runs judge those order ids again */
        delete: operations["Mismatches_removeForeignIds"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/deposits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what each gateway has paid into the bank on each day */
        get: operations["Deposits_deposits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/deposits/{gateway}/{date}/transactions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a deposit's charges and cancels */
        get: operations["Deposits_transactions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/deposits/overdue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the orders that no deposit has settled within `GATEWAY_PAYOUT_DAYS` */
        get: operations["Deposits_overdue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/deposits/overdue/totals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Add up what is overdue at each gateway */
        get: operations["Deposits_overdueTotals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/deposits/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Book deposits from a gateway's settlement file
         * @description The body is the file, CSV or xlsx, with a row for each transaction. Sending it again books nothing twice.
         */
        post: operations["Deposits_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List payments, newest first */
        get: operations["MonthEnd_payments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List refunds, newest first */
        get: operations["MonthEnd_refunds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/periods": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the months of the books, newest first */
        get: operations["MonthEnd_periods"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/periods/{month}/obstacles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what stands in the way of closing a month */
        get: operations["MonthEnd_obstacles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/balances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Each account's opening balance, debits, credits and closing balance */
        get: operations["Reports_balances"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/vat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The shop's own sales by tender, for the VAT return */
        get: operations["Reports_vat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/commission": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Each seller's commission, net of refunds, for the monthly tax invoice */
        get: operations["Reports_commission"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/seller-sales": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Each seller's sales by month and tender, for the quarterly filing */
        get: operations["Reports_sellerSales"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/withholding": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The tax withheld from each seller's payouts */
        get: operations["Reports_withholding"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/{name}.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a report's rows as CSV */
        get: operations["Reports_csv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/reports/{name}.xlsx": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a report's rows as a workbook */
        get: operations["Reports_xlsx"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/tax-lines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the sales, refunds and payouts behind the tax reports, newest first */
        get: operations["Reports_lines"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/journal-entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to post a manual entry
         * @description It is posted when another operator approves it.
         */
        post: operations["Books_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/periods/{month}/close": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to close a month, and with it all before it
         * @description It closes when another operator approves it. 409 `PERIOD_NOT_ENDED` or `PERIOD_CLOSED`.
         */
        post: operations["Books_close"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/webhook-endpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the webhook endpoints, each with its backlog */
        get: operations["WebhookEndpoints_list"];
        put?: never;
        /**
         * Add a webhook endpoint
         * @description It gets the events from this moment on.
         */
        post: operations["WebhookEndpoints_add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/webhook-endpoints/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a webhook endpoint */
        get: operations["WebhookEndpoints_get"];
        put?: never;
        post?: never;
        /**
         * Delete a webhook endpoint
         * @description Its backlog and its dead letters are dropped.
         */
        delete: operations["WebhookEndpoints_remove"];
        options?: never;
        head?: never;
        /**
         * Change or pause a webhook endpoint
         * @description Its backlog goes to the new URL. New types apply to the events from this moment on.
         */
        patch: operations["WebhookEndpoints_change"];
        trace?: never;
    };
    "/api/v1/admin/webhook-endpoints/{id}/rotate-secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace a webhook endpoint's secret */
        post: operations["WebhookEndpoints_rotateSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/webhook-endpoints/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a test event
         * @description Posts one `webhook.test`, and waits for the answer.
         */
        post: operations["WebhookEndpoints_sendTest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/webhook-endpoints/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the requests to a webhook endpoint, newest first */
        get: operations["WebhookEndpoints_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/webhook-endpoints/{id}/deliveries/{deliveryId}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a delivery's event again
         * @description It goes in the background, under the same event id, with a full set of tries.
         */
        post: operations["WebhookEndpoints_resend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the volume, the latest audit and what waits for a person */
        get: operations["Overview_overview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search orders, newest first */
        get: operations["OrderSearch_search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/orders/{orderNo}/timeline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an order with all that has happened to it, oldest first */
        get: operations["OrderSearch_timeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payments/unknown": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the payments whose outcome is unknown, oldest first */
        get: operations["Operations_unknown"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/pending": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the refunds that the gateway has yet to answer, oldest first */
        get: operations["Operations_pendingRefunds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/in-doubt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the pending refunds that wait for an operator, oldest first */
        get: operations["Operations_refundsInDoubt"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/under-review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the cancels made in the gateway's console that wait for an operator, oldest first */
        get: operations["Operations_cancelsToReview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/refused": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the refunds that the gateway would not make, oldest first */
        get: operations["Operations_refusedRefunds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/bounced": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the refunds whose transfer the bank has bounced, oldest first */
        get: operations["Operations_bouncedRefunds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/{id}/dismiss": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a refused refund off its list, with no money moved */
        post: operations["Operations_dismiss"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payments/recover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Look up unknown payments and pending refunds now */
        post: operations["Operations_recover"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/orders/{orderNo}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Look an order's payment up at the gateway, and apply the answer */
        post: operations["Operations_sync"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/compensations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List compensations, newest first */
        get: operations["Operations_compensations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/compensations/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give a compensation five more tries, and make the first now
         * @description With a `refundAccount` the answer is 202 and a request, which a second operator must approve.
         */
        post: operations["Operations_retry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/force-cancels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to refund an order, wholly or in part
         * @description Nothing moves until another operator approves it.
         */
        post: operations["Approvals_forceCancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/{id}/settle-doubt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to settle whether the gateway has made a refund's cancel
         * @description Nothing moves until another operator approves it.
         */
        post: operations["Approvals_settleDoubt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/balance-adjustments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to adjust a buyer's points or wallet
         * @description Nothing moves until another operator approves it.
         */
        post: operations["Approvals_adjust"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payouts/{id}/mark-paid": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to mark a payout as paid
         * @description Nothing moves until another operator approves it.
         */
        post: operations["Approvals_markPaid"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payout-files/{id}/mark-paid": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to mark all of a file's open payouts as paid
         * @description Nothing moves until another operator approves it.
         */
        post: operations["Approvals_markFilePaid"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payouts/{id}/mark-returned": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to mark a payout as returned, so that the next file pays it again
         * @description Nothing moves until another operator approves it.
         */
        post: operations["Approvals_markReturned"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List requests, the pending ones by default */
        get: operations["Approvals_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/approvals/waiting": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See in brief what the pending requests are about */
        get: operations["Approvals_waiting"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/approvals/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve a request, which carries it out
         * @description 403 `SELF_APPROVAL` for the operator who asked. 409 `APPROVAL_CHANGED` if its facts are not those that you saw.
         */
        post: operations["Approvals_approve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/approvals/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reject a request
         * @description 403 `SELF_APPROVAL` for the operator who asked.
         */
        post: operations["Approvals_reject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/approvals/{id}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw your own request */
        post: operations["Approvals_withdraw"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payout-files/{id}/send": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to send a batch through the payout service
         * @description Nothing moves until another operator approves it.
         */
        post: operations["SellerRequests_send"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/seller-adjustments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to give a seller a bonus, or to charge one
         * @description Nothing moves until another operator approves it.
         */
        post: operations["SellerRequests_adjust"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/force-cancels/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Show what a forced cancel would return
         * @description It changes nothing.
         */
        post: operations["RefundRequests_previewCancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/{id}/reassign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to move a cancel made in the gateway's console to the lines that it was for
         * @description Another operator must approve it. 409 `REFUND_NOT_REASSIGNABLE`, `REASSIGNMENT_MISMATCH`, `REFUND_EXCEEDS_BALANCE`.
         */
        post: operations["RefundRequests_reassign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/{id}/reassign/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Show what moving such a cancel would do
         * @description It changes nothing.
         */
        post: operations["RefundRequests_previewReassignment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/{id}/keep": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to leave a cancel under review as it was booked, which unfreezes the rest of its order
         * @description Another operator must approve it. 409 `REFUND_NOT_UNDER_REVIEW`.
         */
        post: operations["RefundRequests_keep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/manual-refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to record a refund that the shop sent from its own bank
         * @description Nothing moves until another operator approves it.
         */
        post: operations["OutsideFacts_manualRefund"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/refunds/{id}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to record that a bounced refund is sent to another account
         * @description Nothing moves until another operator approves it.
         */
        post: operations["OutsideFacts_resend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/payments/{id}/end": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to end an unknown payment on the word of the gateway's support
         * @description Nothing moves until another operator approves it.
         */
        post: operations["OutsideFacts_endPayment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/disputes/{id}/lower": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to lower an open dispute's amount
         * @description Nothing moves until another operator approves it.
         */
        post: operations["OutsideFacts_lowerDispute"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/disputes/{id}/close": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask to close a dispute as won or lost
         * @description Nothing moves until another operator approves it.
         */
        post: operations["OutsideFacts_closeDispute"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/dead-letters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the events that a listener gave up on, oldest first */
        get: operations["DeadLetters_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/dead-letters/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replay every dead letter
         * @description Delivery starts at once, in the background, with a full set of tries.
         */
        post: operations["DeadLetters_retryAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/dead-letters/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replay a dead letter
         * @description Delivery starts at once, in the background, with a full set of tries.
         */
        post: operations["DeadLetters_retry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/store-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the named store keys, newest first */
        get: operations["StoreKeys_list"];
        put?: never;
        /**
         * Ask for a store key
         * @description The key works once another admin has approved it. 409 `KEY_EXISTS`.
         */
        post: operations["StoreKeys_request"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/store-keys/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke a store key
         * @description It stops on every instance within 3 seconds.
         */
        delete: operations["StoreKeys_revoke"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/audit-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What operators did or tried, newest first */
        get: operations["AuditLog_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who is signed in */
        get: operations["Session_current"];
        put?: never;
        /** @description Sets an HttpOnly cookie. `secondStep` says whether more is needed. 401 `WRONG_PASSWORD`; 429 `TOO_MANY_ATTEMPTS`. */
        post: operations["Session_signIn"];
        /** Sign out */
        delete: operations["Session_signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session/code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Finish signing in with an authenticator's code, or a recovery code
         * @description Replaces the cookie and the CSRF token. 403 `WRONG_CODE`; 429 `TOO_MANY_ATTEMPTS`.
         */
        post: operations["Session_giveCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session/authenticator": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Begin to set up an authenticator
         * @description 403 `SIGN_IN_AGAIN` for a token, and for a session that is more than 15 minutes old.
         */
        post: operations["Session_beginEnrolment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session/authenticator/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm the new authenticator with its first code
         * @description Replaces the cookie, the CSRF token, and any earlier authenticator and recovery codes. Ends your other sessions.
         */
        post: operations["Session_confirmEnrolment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change your own password
         * @description Ends your other sessions.
         */
        put: operations["Session_changePassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List operators */
        get: operations["Operators_list"];
        put?: never;
        /** Add an operator */
        post: operations["Operators_add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change an operator's role, or disable or enable them */
        patch: operations["Operators_change"];
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set an operator's password
         * @description Ends their sessions, and lifts a lockout.
         */
        put: operations["Operators_setPassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/second-factor": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove an operator's authenticator and recovery codes
         * @description Ends their sessions. Their next ones also count as yours in a two-person approval.
         */
        delete: operations["Operators_resetSecondFactor"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/single-sign-on": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Link an operator to an account at the OpenID Connect provider
         * @description Ends their sessions. Those that the account opens also count as yours in a two-person approval. 409 `SSO_ACCOUNT_TAKEN`.
         */
        put: operations["Operators_link"];
        post?: never;
        /**
         * Unlink an operator's account at the provider
         * @description Ends their sessions.
         */
        delete: operations["Operators_unlink"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an operator's API tokens */
        get: operations["Operators_listTokens"];
        put?: never;
        /** Issue an API token */
        post: operations["Operators_issueToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke an API token */
        delete: operations["Operators_revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * This instance's metrics, in Prometheus's text format
         * @description Needs an operator's token.
         */
        get: operations["Metrics_scrape"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The process is up */
        get: operations["Health_live"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** MySQL answers and takes writes, and its clock agrees with this instance's */
        get: operations["Health_ready"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/toss": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take a webhook from Toss Payments
         * @description Only the ids are read, and the payment is looked up. 503 asks the gateway to send it again.
         */
        post: operations["Webhooks_toss"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/portone": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take a webhook from PortOne
         * @description Only the ids are read, and the payment is looked up. 503 asks the gateway to send it again. 401 `INVALID_SIGNATURE`.
         */
        post: operations["Webhooks_portone"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Stock: {
            sku: string;
            /**
             * Format: int64
             * @description What can still be sold. Null for a sku that was never put: unlimited.
             */
            available: number | null;
            /**
             * Format: int64
             * @description Held for payments that are undecided or wait for a deposit.
             */
            reserved: number;
            /**
             * Format: int64
             * @description Not sold yet, the reserved units included. Negative if more were sold than the last count found.
             */
            onHand: number | null;
        };
        StockAdjustment: {
            id: string;
            /** Format: int64 */
            delta: number;
            reason: string;
            /** Format: date-time */
            createdAt: string;
        };
        BillingSetup: {
            id: string;
            /** @enum {string} */
            gateway: "toss" | "portone";
            /** @description The hosted page on which the card is registered. Give it to the buyer alone. */
            url: string;
            /** @description For a shop that opens the gateway's window itself. It serves this setup only. */
            customerKey: string;
            /** Format: date-time */
            expiresAt: string;
        };
        BillingMethod: {
            id: string;
            /** @enum {string} */
            gateway: "toss" | "portone";
            /**
             * @description `FLAGGED`: the issuer has declined it for good, or the gateway has deleted it. Ask for another card.
             * @enum {string}
             */
            status: "ACTIVE" | "FLAGGED" | "REMOVED";
            card: {
                issuer: string | null;
                /** @description As the gateway masked it. */
                number: string | null;
            };
            /** Format: date-time */
            createdAt: string;
        };
        Balance: {
            /**
             * Format: int64
             * @description What can be spent now.
             */
            balance: number;
        };
        ValueChange: {
            id: string;
            /** @enum {string} */
            type: "GRANTED" | "EARNED" | "TOPPED_UP" | "SPENT" | "RESTORED" | "TOP_UP_REFUNDED" | "REVERSED" | "TAKEN_BACK" | "EXPIRED" | "ADJUSTED";
            /**
             * Format: int64
             * @description Signed. All lines add up to the balance plus what is reserved, less any debt.
             */
            amount: number;
            orderNo: string | null;
            reason: string | null;
            /** @description The named key that made a grant. */
            storeKey: string | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        FraudRule: {
            id: string;
            name: string;
            /** @enum {string} */
            action: "REVIEW" | "BLOCK";
            condition: components["schemas"]["FraudCondition"];
            enabled: boolean;
            updatedBy: string;
            /** Format: date-time */
            updatedAt: string;
        };
        FraudCondition: components["schemas"]["AmountFraudCondition"] | components["schemas"]["VelocityFraudCondition"] | components["schemas"]["BlocklistFraudCondition"];
        FraudReview: {
            id: string;
            orderNo: string;
            buyerId: string;
            /** Format: int64 */
            amount: number;
            /** @description The names of the rules that matched. */
            reason: string | null;
            /**
             * @description `CANCELED` if its order was canceled, or its deposit taken back, before anybody decided.
             * @enum {string}
             */
            status: "OPEN" | "APPROVED" | "REJECTED" | "CANCELED";
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that the latest rejection began. */
            refundId: string | null;
            /** @description Why that refund failed, which opened the review again. */
            lastError: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        SellerBalance: {
            /**
             * Format: int64
             * @description In escrow, before the fee.
             */
            held: number;
            /**
             * Format: int64
             * @description Released and not yet paid out. Can be negative.
             */
            payable: number;
            /**
             * Format: int64
             * @description The part of `payable` that is in open payouts, with the tax that they withhold.
             */
            inTransit: number;
        };
        NamedSettlement: {
            id: string;
            sellerId: string;
            /** Format: date */
            periodEnd: string;
            /** Format: int64 */
            lineCount: number;
            /** Format: int64 */
            grossAmount: number;
            /** Format: int64 */
            feeAmount: number;
            /** Format: int64 */
            feeVatAmount: number;
            /**
             * Format: int64
             * @description Refunds after release, net of the fees that they return, adjustments by operators, carried balances and set-offs.
             */
            adjustmentAmount: number;
            /**
             * Format: int64
             * @description The fees that those refunds returned, for the tax invoice.
             */
            returnedFeeAmount: number;
            /** Format: int64 */
            returnedFeeVatAmount: number;
            /**
             * Format: int64
             * @description Gross, less the fee and its VAT, plus the adjustment.
             */
            netAmount: number;
            /** Format: date */
            payoutDate: string;
            /**
             * @description `RETURNED` is paid out again like `PENDING`. `CARRIED_FORWARD` has nothing to pay.
             * @enum {string}
             */
            status: "PENDING" | "EXPORTED" | "PAID" | "RETURNED" | "CARRIED_FORWARD";
            /** @description The payout that is open or paid for it. */
            payoutId: string | null;
            /** Format: date-time */
            createdAt: string;
            sellerName: string;
        };
        SettlementLine: {
            id: string;
            /**
             * @description `ADJUSTMENT` is a bonus or a charge by the operators. `CARRIED_FORWARD` is the previous statement's negative balance. `SET_OFF` credits what a payout kept back for a later refund or charge, so that it is not deducted twice. `SET_OFF_REVERSED` undoes it when that payout is returned. `DISPUTE_RESERVE` keeps a disputed sale back, and a second one gives it back when the dispute ends.
             * @enum {string}
             */
            kind: "SALE" | "REFUND" | "ADJUSTMENT" | "DISPUTE_RESERVE" | "CARRIED_FORWARD" | "SET_OFF" | "SET_OFF_REVERSED";
            orderNo: string | null;
            /** Format: int64 */
            lineNo: number | null;
            /** Format: int64 */
            feeBps: number | null;
            /**
             * Format: int64
             * @description Negative for a refund, and so are its fee and VAT.
             */
            amount: number;
            /** Format: int64 */
            feeAmount: number;
            /** Format: int64 */
            feeVatAmount: number;
            /** Format: int64 */
            netAmount: number;
            /** @description Of an `ADJUSTMENT`. */
            reason: string | null;
            /** Format: date-time */
            occurredAt: string;
        };
        Payout: {
            id: string;
            fileId: string;
            /** @description The first of `settlementIds`. */
            settlementId: string;
            /** @description The statements that it pays, oldest first. */
            settlementIds: string[];
            sellerId: string;
            sellerName: string;
            /** @description As it stood at the export. */
            bankAccount: components["schemas"]["MaskedBankAccount"];
            /**
             * Format: int64
             * @description What the bank transfers: the statements, less the set-off and both taxes.
             */
            amount: number;
            /**
             * Format: int64
             * @description Withheld from a seller with `withholdIncomeTax`.
             */
            incomeTax: number;
            /** Format: int64 */
            localTax: number;
            /**
             * Format: int64
             * @description What was kept back from the statements' sum for refunds and charges made since.
             */
            setOffAmount: number;
            /** @enum {string} */
            status: "EXPORTED" | "PAID" | "RETURNED";
            /** @description `file`, or the gateway whose payout service sends it. */
            provider: string;
            /** @description Its way through the payout service. Null until two operators have approved that. */
            transfer: {
                /**
                 * @description `QUEUED`: approved, and no money has moved. `SENT`: the outcome is unknown. `ACCEPTED`: the service is making it. `IN_DOUBT`: the service's list contradicts its answer. `COMPLETED`: paid, and watched for a return. `ENDED`: see the payout's status.
                 * @enum {string}
                 */
                state: "QUEUED" | "SENT" | "ACCEPTED" | "IN_DOUBT" | "COMPLETED" | "ENDED";
                problem: string | null;
                needsOperator: boolean;
            } | null;
            /** Format: date-time */
            exportedAt: string;
            /** Format: date-time */
            paidAt: string | null;
            /** Format: date-time */
            returnedAt: string | null;
            returnReason: string | null;
        };
        MaskedBankAccount: {
            bank: string;
            /** @description Only its last digits: `****6789`. */
            number: string;
            holder: string;
        };
        Seller: {
            sellerId: string;
            name: string;
            /** Format: int64 */
            feeBps: number;
            bankAccount: components["schemas"]["MaskedBankAccount"] | null;
            /** @description Whether payouts go to this account. False from a change until an operator confirms it. */
            accountConfirmed: boolean;
            /**
             * Format: int64
             * @description Rises whenever the account is given, replaced or removed.
             */
            accountVersion: number;
            /** Format: date-time */
            accountChangedAt: string | null;
            /** @description What the bank says of the account's holder, where a gateway can ask. */
            holderCheck: {
                /** @enum {string} */
                result: "PENDING" | "MATCHES" | "DIFFERS" | "UNAVAILABLE";
                /** @description The name that the bank has. */
                holder: string | null;
                /** @description Why there is no answer. */
                problem: string | null;
            } | null;
            /** @enum {string|null} */
            businessType: "CORPORATE" | "SOLE_PROPRIETOR" | "INDIVIDUAL" | null;
            businessNumber: string | null;
            representativeName: string | null;
            email: string | null;
            phone: string | null;
            /**
             * Format: date-time
             * @description When the email or the phone was last replaced or removed.
             */
            contactChangedAt: string | null;
            /**
             * @description A cycle ends each day, on Sunday, on the 15th and the month's last day, or on the month's last day.
             * @enum {string}
             */
            payoutCycle: "DAILY" | "WEEKLY" | "SEMI_MONTHLY" | "MONTHLY";
            withholdIncomeTax: boolean;
            /** @description While set, nothing is paid. */
            hold: {
                reason: string;
                /** Format: date-time */
                since: string;
            } | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
        };
        BankAccount: {
            bank: string;
            number: string;
            holder: string;
        };
        PayoutRecipient: {
            sellerId: string;
            /** @description The service's id for the seller. */
            recipientId: string | null;
            /**
             * @description `LIMITED` is paid up to a weekly limit, `APPROVED` without one, and the others not at all.
             * @enum {string}
             */
            status: "UNREGISTERED" | "IDENTITY_REQUIRED" | "LIMITED" | "KYC_REQUIRED" | "APPROVED";
            /** @description Why the service does not have the seller's present details. */
            problem: string | null;
            /**
             * Format: date-time
             * @description Of the seller.
             */
            createdAt: string;
        };
        SellerDebt: {
            sellerId: string;
            name: string;
            /**
             * Format: int64
             * @description What the seller owes, as a positive number.
             */
            amount: number;
            /**
             * Format: date-time
             * @description The first refund or charge that later sales have not made good.
             */
            since: string;
            /** Format: int64 */
            ageDays: number;
        };
        PayoutFile: {
            id: string;
            /** @description `file` for the bank, or the gateway whose payout service sends it. */
            provider: string;
            /** Format: date */
            date: string;
            /** Format: int64 */
            payoutCount: number;
            /** Format: int64 */
            amount: number;
            /**
             * Format: int64
             * @description Its payouts that are neither paid nor returned.
             */
            openCount: number;
            /**
             * Format: int64
             * @description Those of them that wait for two operators to send them to the payout service.
             */
            unsentCount: number;
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
        };
        Order: {
            orderNo: string;
            /** @enum {string} */
            kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
            reference: string | null;
            buyerId: string;
            customer: {
                name?: string;
                email?: string;
                phone?: string;
            } | null;
            metadata: {
                [key: string]: string;
            };
            /** @enum {string} */
            status: "PENDING_PAYMENT" | "PAYMENT_IN_PROGRESS" | "WAITING_FOR_DEPOSIT" | "PAID" | "CANCELED" | "EXPIRED" | "FAILED";
            /** @enum {string} */
            currency: "KRW";
            /** @enum {string|null} */
            gateway: "toss" | "portone" | null;
            items: {
                /** Format: int64 */
                lineNo: number;
                sku: string;
                name: string;
                /** Format: int64 */
                unitPrice: number;
                /** Format: int64 */
                quantity: number;
                sellerId: string | null;
                taxFree: boolean;
                /** Format: int64 */
                sellerDiscount: number;
                /** Format: int64 */
                platformDiscount: number;
                /** Format: int64 */
                feeBps: number;
                /** Format: int64 */
                refundedQuantity: number;
                /** Format: int64 */
                refundedAmount: number;
                /**
                 * Format: int64
                 * @description What the seller keeps of the price of returned units, as for return shipping.
                 */
                keptAmount: number;
                /**
                 * Format: int64
                 * @description The part of `refundedAmount` that the platform pays the seller.
                 */
                platformBorneAmount: number;
            }[];
            /** @description The coupons as they were sent. The lines' discounts include them. */
            discounts: {
                name: string;
                /** Format: int64 */
                amount: number;
                /** @enum {string} */
                bearer: "PLATFORM" | "SELLER";
                lineNos?: number[];
            }[];
            /**
             * Format: int64
             * @description What the buyer pays: points, wallet and gateway together.
             */
            totalAmount: number;
            /** Format: int64 */
            pointAmount: number;
            /** Format: int64 */
            walletAmount: number;
            /** Format: int64 */
            gatewayAmount: number;
            /** Format: int64 */
            refundedAmount: number;
            /** @description What the browser hands the gateway. */
            checkout: {
                /** @description Outlives a decline, and changes only when the gateway will not take it. */
                gatewayOrderId: string;
                orderName: string;
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                taxFreeAmount: number;
                /** @description The hosted page. Whoever has this link can see and pay the order. */
                url: string;
            };
            /** @description The payment that paid the order, or else the latest attempt. */
            payment: {
                id: string;
                /** @enum {string} */
                status: "IN_PROGRESS" | "UNKNOWN" | "WAITING_FOR_DEPOSIT" | "DONE" | "PARTIAL_CANCELED" | "CANCELED" | "ABORTED" | "EXPIRED";
                paymentKey: string | null;
                /**
                 * @description Null until it is known, and without a gateway's share.
                 * @enum {string|null}
                 */
                method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
                /** Format: date-time */
                approvedAt: string | null;
                /** @description Also set for easy pay that drew on a card. */
                card: {
                    issuer: string | null;
                    /** @description As the gateway masked it. */
                    number: string | null;
                    /**
                     * Format: int64
                     * @description 0 for a single payment.
                     */
                    installmentMonths: number;
                    approvalNo: string | null;
                } | null;
                easyPay: {
                    provider: string;
                } | null;
                /** @description The gateway's receipt. Always an http(s) address. */
                receiptUrl: string | null;
                virtualAccount?: {
                    bank: string;
                    number: string;
                    /** Format: date-time */
                    dueAt: string;
                };
                /** @description The buyer chose the gateway's own escrow, where the shop must register the shipment. */
                gatewayEscrow: boolean;
                /** @description False while the gateway, when last asked, returns the payment only in full. */
                partlyCancelable: boolean;
                failure: {
                    code: string;
                    message: string;
                } | null;
            } | null;
            refunds: components["schemas"]["Refund"][];
            escrow: {
                /** Format: int64 */
                lineNo: number;
                sellerId: string | null;
                /** @enum {string} */
                status: "HELD" | "RELEASED" | "REFUNDED";
                /**
                 * Format: int64
                 * @description What refunds have left of it.
                 */
                amount: number;
                /** @description True while the payment is disputed, or it or a cancel in the gateway's console is under review. */
                frozen: boolean;
                /**
                 * Format: date-time
                 * @description When it is released by itself. Null if no such time is in force.
                 */
                autoReleaseAt: string | null;
            }[];
            methods: ("CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE")[] | null;
            /** Format: int64 */
            maxInstallmentMonths: number | null;
            returnUrl: string | null;
            cancelUrl: string | null;
            appScheme: string | null;
            subscriptionId: string | null;
            /** Format: date */
            periodStart: string | null;
            /**
             * Format: date
             * @description The last day that a subscription's order pays for.
             */
            periodEnd: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
        };
        Refund: {
            id: string;
            orderNo: string;
            /**
             * @description `REVERSED` was a lost dispute, until that was won after all.
             * @enum {string}
             */
            status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
            /**
             * @description `GATEWAY` is a cancel made in the gateway's own console, and `DISPUTE` a lost dispute.
             * @enum {string}
             */
            cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
            /** Format: int64 */
            amount: number;
            /** Format: int64 */
            pointAmount: number;
            /** Format: int64 */
            walletAmount: number;
            /** Format: int64 */
            gatewayAmount: number;
            /**
             * Format: int64
             * @description The tax-free part of `gatewayAmount`.
             */
            taxFreeAmount: number;
            items: {
                /** Format: int64 */
                lineNo: number;
                /** Format: int64 */
                quantity: number;
                /** Format: int64 */
                amount: number;
                /**
                 * Format: int64
                 * @description What the seller keeps of the price of returned units, as for return shipping.
                 */
                keptAmount?: number;
                /**
                 * @description Set for units that do not go back into stock.
                 * @enum {boolean}
                 */
                restock?: false;
            }[];
            /** @enum {string} */
            bearer: "SELLER" | "PLATFORM";
            /**
             * @description Why this cancel in the gateway's console waits for an operator.
             * @enum {string|null}
             */
            review: "GATEWAY_SHARE_GONE" | "LOST_REFUND" | null;
            reason: string;
            /** @description Set if the shop sent the gateway's share from its own bank. */
            transferReference: string | null;
            /**
             * @description How a virtual account's refund is going at the bank. While it is `BOUNCED`, the buyer is still owed.
             * @enum {string|null}
             */
            transferStatus: "PENDING" | "ARRIVED" | "BOUNCED" | "SENT_BY_SHOP" | "UNCONFIRMED" | null;
            failure: {
                code: string;
                message: string;
            } | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            completedAt: string | null;
        };
        OrderCheck: {
            /** @description Null if nothing stands in the way of a payment at this moment. */
            obstacle: {
                code: string;
                message: string;
            } | null;
        };
        RefundAccount: {
            bank: string;
            number: string;
            holder: string;
            /** @description The holder's, which some gateways need. By default the phone of the order's customer. */
            phone?: string;
        };
        RefundPreview: {
            /** Format: int64 */
            amount: number;
            /** Format: int64 */
            pointAmount: number;
            /** Format: int64 */
            walletAmount: number;
            /** Format: int64 */
            gatewayAmount: number;
            /**
             * Format: int64
             * @description The tax-free part of `gatewayAmount`.
             */
            taxFreeAmount: number;
            items: {
                /** Format: int64 */
                lineNo: number;
                /** Format: int64 */
                quantity: number;
                /** Format: int64 */
                amount: number;
                /**
                 * Format: int64
                 * @description What the seller keeps of the price of returned units, as for return shipping.
                 */
                keptAmount?: number;
                /**
                 * @description Set for units that do not go back into stock.
                 * @enum {boolean}
                 */
                restock?: false;
            }[];
            /** @enum {string} */
            bearer: "SELLER" | "PLATFORM";
            /**
             * Format: int64
             * @description What the platform would bear. Negative where a return gives it back.
             */
            platformAmount: number;
            /** @description The lines that it touches. */
            lines: {
                /** Format: int64 */
                lineNo: number;
                name: string;
                sellerId: string | null;
                /**
                 * Format: int64
                 * @description What the line's seller would lose, before fees.
                 */
                sellerAmount: number;
            }[];
        };
        CashReceipt: {
            orderNo: string;
            /** @enum {string} */
            status: "WAITING_FOR_PAYMENT" | "PENDING" | "ISSUED" | "ISSUED_BY_GATEWAY" | "CANCELED" | "NOT_NEEDED" | "FAILED";
            /** @enum {string} */
            type: "PERSONAL" | "BUSINESS";
            identityLast4: string;
            /**
             * Format: int64
             * @description Of the receipt that Tongbo issued and that stands now. Zero while there is none.
             */
            amount: number;
            /** Format: int64 */
            taxFreeAmount: number;
            issueNumber: string | null;
            url: string | null;
            /** Format: date-time */
            issuedAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Dispute: {
            id: string;
            orderNo: string;
            /** @enum {string} */
            status: "OPEN" | "WON" | "LOST";
            /**
             * Format: int64
             * @description What the buyer disputes. Once it is lost, what was lost.
             */
            amount: number;
            reason: string;
            gatewayReference: string | null;
            /** @description The gateway says that it has ended. It does not say who won. */
            resolvedAtGateway: boolean;
            /** Format: date-time */
            respondBy: string | null;
            /** @description Null if the gateway's report opened it. */
            openedBy: string | null;
            /** @description The refund that holds the loss, or that a win has reversed. */
            refundId: string | null;
            /**
             * @description Null unless it is lost.
             * @enum {string|null}
             */
            bearer: "SELLER" | "PLATFORM" | null;
            /** Format: int64 */
            fee: number;
            note: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            closedAt: string | null;
        };
        DisputeEvidence: {
            dispute: components["schemas"]["Dispute"];
            /** @description Without the hosted page's link, which is the buyer's. */
            order: components["schemas"]["Order"];
            /** @description The charge's id in the gateway's list. */
            transactionKey: string | null;
            /** @description When each purchase was confirmed, by the buyer or because its time had passed. */
            releases: {
                /** Format: int64 */
                lineNo: number;
                /** Format: date-time */
                at: string;
            }[];
            /** @description Up to 10 that the same buyer paid before this one, and has not disputed. */
            earlierOrders: {
                orderNo: string;
                /** Format: int64 */
                amount: number;
                /** Format: date-time */
                createdAt: string;
            }[];
            /** Format: date-time */
            gatheredAt: string;
        };
        Plan: {
            id: string;
            name: string;
            /** Format: int64 */
            amount: number;
            /** @enum {string} */
            interval: "WEEK" | "MONTH" | "YEAR";
            /** Format: int64 */
            intervalCount: number;
            /** Format: int64 */
            trialDays: number;
            taxFree: boolean;
            sellerId: string | null;
            /** Format: date-time */
            updatedAt: string;
        };
        Subscription: {
            id: string;
            buyerId: string;
            reference: string | null;
            /** @enum {string} */
            status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
            planId: string;
            /** Format: int64 */
            quantity: number;
            /**
             * Format: int64
             * @description For one period.
             */
            amount: number;
            /** Format: date */
            currentPeriodStart: string;
            /**
             * Format: date
             * @description The last day, in Seoul, of the trial or of what is paid for.
             */
            currentPeriodEnd: string;
            /**
             * Format: date-time
             * @description Not before then. Null if no charge is planned.
             */
            nextChargeAt: string | null;
            cancelAtPeriodEnd: boolean;
            latestOrderNo: string | null;
            metadata: {
                [key: string]: string;
            };
            /** @enum {string} */
            interval: "WEEK" | "MONTH" | "YEAR";
            /** Format: int64 */
            intervalCount: number;
            billingMethodId: string;
            /**
             * Format: int64
             * @description As things stand. A price rise counts once the buyer has consented.
             */
            nextChargeAmount: number | null;
            /** @description The terms that start with the next period. */
            scheduledChange: {
                planId: string;
                /** Format: int64 */
                quantity: number;
                /** Format: int64 */
                amount: number;
                /** @enum {string} */
                interval: "WEEK" | "MONTH" | "YEAR";
                /** Format: int64 */
                intervalCount: number;
            } | null;
            /** @description Set while a trial runs or a higher price is asked for. */
            consent: {
                given: boolean;
                /** @description False if it is for a higher price. */
                afterTrial: boolean;
                /** Format: date */
                chargeDate: string;
                /** Format: int64 */
                amount: number;
                /**
                 * Format: date
                 * @description The first day on which a consent counts.
                 */
                opensOn: string;
            } | null;
            /** @description A renewal has failed, for whatever cause, and is still to be collected. */
            overdue: boolean;
            /** @description Set while it is past due. */
            lastDecline: {
                code: string;
                /** Format: date */
                since: string;
                needsNewCard: boolean;
            } | null;
            /** @enum {string|null} */
            cancelCause: "REQUESTED" | "UNPAID" | "NO_CONSENT" | "FIRST_CHARGE_FAILED" | "CHARGE_REVERSED" | null;
            cancelReason: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            canceledAt: string | null;
        };
        RecurringRevenue: {
            /** @description Oldest first. */
            months: {
                /** @description As `YYYY-MM`. */
                month: string;
                /**
                 * Format: int64
                 * @description Monthly recurring revenue, with VAT, at the month's end.
                 */
                revenue: number;
                /**
                 * Format: int64
                 * @description Active or past due at the month's end.
                 */
                subscribers: number;
                /**
                 * Format: int64
                 * @description Those that began to pay, or resumed.
                 */
                joined: number;
                /**
                 * Format: int64
                 * @description Those that were paying, and ended.
                 */
                canceled: number;
                /** Format: int64 */
                paused: number;
                /**
                 * Format: int64
                 * @description `canceled`, in basis points of those that were paying at any time in the month.
                 */
                churnBps: number;
            }[];
        };
        SubscriptionDetails: {
            subscription: components["schemas"]["Subscription"];
            planName: string;
            /**
             * Format: int64
             * @description What a cancel now would refund.
             */
            unusedAmount: number;
            card: {
                /** @enum {string} */
                gateway: "toss" | "portone";
                usable: boolean;
                issuer: string | null;
                number: string | null;
            };
            /** @description Oldest first. */
            charges: {
                orderNo: string;
                /** @enum {string} */
                kind: "PERIOD" | "UPGRADE";
                /** @enum {string} */
                outcome: "UNDECIDED" | "PAID" | "FAILED";
                planId: string;
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                refundedAmount: number;
                declineCode: string | null;
                receiptUrl: string | null;
                /** Format: date */
                periodStart: string;
                /** Format: date */
                periodEnd: string;
                /** Format: date-time */
                createdAt: string;
            }[];
            /** @description Oldest first. */
            timeline: {
                /** Format: date-time */
                at: string;
                /** @enum {string} */
                step: "SUBSCRIBED" | "TRIAL_STARTED" | "CHARGE_BEGUN" | "STARTED" | "RENEWED" | "UPGRADED" | "PAID_AFTER_CANCEL" | "CHARGE_FAILED" | "PAST_DUE" | "POSTPONED" | "CHARGE_UPCOMING" | "CONSENT_REQUIRED" | "CONSENTED" | "CHANGED" | "CHANGE_SCHEDULED" | "PRICE_RISE_ASKED" | "CARD_CHANGED" | "TRY_ASKED" | "PAUSED" | "RESUMED" | "CANCEL_SCHEDULED" | "CANCEL_WITHDRAWN" | "CANCELED" | "REFUND_BEGUN" | "REFUND_ENDED";
                /** @description `storefront`, `buyer` or `operator:NAME`. Null if nobody asked for it. */
                actor: string | null;
                /**
                 * @description As the step left it.
                 * @enum {string}
                 */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                facts: {
                    planId?: string;
                    /** Format: int64 */
                    quantity?: number;
                    /** Format: int64 */
                    amount?: number;
                    /** Format: date */
                    date?: string;
                    orderNo?: string;
                    code?: string;
                };
            }[];
        };
        TrialBalance: {
            accounts: components["schemas"]["LedgerLine"][];
        };
        LedgerLine: {
            /** @enum {string} */
            account: "cash" | "gateway_receivable" | "buyer_receivable" | "vat_receivable" | "refunds_overpaid" | "escrow_held" | "seller_payable" | "dispute_reserve" | "refunds_payable" | "points_outstanding" | "wallet_outstanding" | "vat_payable" | "withholding_payable" | "opening_equity" | "sales" | "commission" | "gateway_fees" | "bank_fees" | "write_offs" | "point_expense" | "promotion_expense" | "seller_adjustments" | "goodwill_expense" | "dispute_losses";
            /** Format: int64 */
            debit: number;
            /** Format: int64 */
            credit: number;
        };
        LedgerEntry: {
            id: string;
            /** @enum {string} */
            type: "payment.confirmed" | "payment.canceled" | "payment.reversed" | "refund.reassigned" | "charge.rejected" | "charge.returned" | "refund.overpaid" | "refund.reversed" | "refund.transfer_failed" | "refund.transfer_resent" | "charge.dispute_fee" | "gateway.paid_out" | "value.issued" | "value.debt_changed" | "sale.accrued" | "sale.reclaimed" | "seller.adjusted" | "sale.reserved" | "payout.paid" | "payout.returned" | "manual";
            /** @description The payment, refund, hold, payout or approval behind it. A type and fact have one entry. */
            factId: string;
            orderNo: string | null;
            sellerId: string | null;
            buyerId: string | null;
            /** @description Of a manual entry. */
            note: string | null;
            /**
             * Format: date-time
             * @description When the fact happened.
             */
            occurredAt: string;
            /**
             * Format: date
             * @description Periods go by this: the day of the fact, or the first open day if that was closed.
             */
            countsOn: string;
            /** Format: date-time */
            postedAt: string;
            lines: components["schemas"]["LedgerLine"][];
        };
        Audit: {
            ok: boolean;
            /**
             * Format: int64
             * @description Undelivered in-process events, and unresolved payments, refunds and compensations.
             */
            pendingWork: number;
            /** @description At most 1000. */
            violations: {
                /** @description The account that is off, or `journal`, `order`, `balance`, `statement`, `deposit`, `subscription` or `stock`. */
                check: string;
                message: string;
                orderNo?: string;
                buyerId?: string;
                sellerId?: string;
                subscriptionId?: string;
                sku?: string;
            }[];
            /** Format: date-time */
            checkedAt: string;
            /**
             * Format: date-time
             * @description Every record, however old, has been checked at or after this time.
             */
            coveredSince: string;
        };
        ReconciliationRun: {
            id: string;
            /** @enum {string} */
            gateway: "toss" | "portone";
            /** @enum {string} */
            source: "GATEWAY" | "FILE";
            /** Format: date */
            from: string;
            /** Format: date */
            to: string;
            /** @enum {string} */
            status: "RUNNING" | "DONE" | "FAILED";
            /** Format: int64 */
            matched: number;
            /** Format: int64 */
            mismatched: number;
            /**
             * Format: int64
             * @description Those of `mismatched` that an operator had already resolved. The rest were left open.
             */
            resolved: number;
            /**
             * Format: int64
             * @description Transactions that we had missed, and that a lookup has now brought into the books.
             */
            repaired: number;
            /**
             * Format: int64
             * @description Earlier mismatches that this run has closed.
             */
            healed: number;
            /**
             * Format: int64
             * @description New rows of the gateway's payouts. Null if that list was not read.
             */
            payoutsBooked: number | null;
            /** @description What was seen and not counted. */
            notes: string[];
            error: string | null;
            /** Format: date-time */
            startedAt: string;
            /** Format: date-time */
            finishedAt: string | null;
        };
        Mismatch: {
            id: string;
            /** @enum {string} */
            gateway: "toss" | "portone";
            /** @enum {string} */
            source: "GATEWAY" | "FILE";
            /** @enum {string} */
            kind: "INTERNAL_ONLY" | "EXTERNAL_ONLY" | "AMOUNT_MISMATCH" | "CONTRADICTION";
            gatewayOrderId: string;
            /** @description Null if the id belongs to no order of ours. */
            orderNo: string | null;
            transactionKey: string | null;
            /**
             * Format: int64
             * @description Negative for a cancel, like `externalAmount`.
             */
            internalAmount: number | null;
            /** Format: int64 */
            externalAmount: number | null;
            /** Format: date-time */
            transactionAt: string;
            detail: string | null;
            /**
             * @description `HEALED` was no longer found by a later run.
             * @enum {string}
             */
            status: "OPEN" | "RESOLVED" | "HEALED";
            note: string | null;
            resolvedBy: string | null;
            /** Format: date-time */
            closedAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        ForeignOrderIds: {
            id: string;
            /** @enum {string} */
            gateway: "toss" | "portone";
            /** @description How the other system's order ids begin. Empty for every id that is not of Tongbo's form. */
            prefix: string;
            /** @description Which system it is. */
            note: string;
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
        };
        Deposit: {
            id: string;
            /** @enum {string} */
            gateway: "toss" | "portone";
            /** Format: date */
            date: string;
            /** Format: int64 */
            count: number;
            /**
             * Format: int64
             * @description Charges less cancels.
             */
            grossAmount: number;
            /**
             * Format: int64
             * @description Without its VAT.
             */
            feeAmount: number;
            /** Format: int64 */
            feeVatAmount: number;
            /**
             * Format: int64
             * @description Net: what the ledger has in `cash` for it.
             */
            amount: number;
            /**
             * Format: int64
             * @description Net, for orders that are not ours. The bank shows this and `amount` together.
             */
            foreignAmount: number;
        };
        DepositTransaction: {
            id: string;
            /** Format: date */
            date: string;
            orderNo: string;
            /**
             * Format: int64
             * @description Charges less cancels.
             */
            grossAmount: number;
            /**
             * Format: int64
             * @description Without its VAT.
             */
            feeAmount: number;
            /** Format: int64 */
            feeVatAmount: number;
            /**
             * Format: int64
             * @description Net: what the ledger has in `cash` for it.
             */
            amount: number;
        };
        OverdueDeposit: {
            /** @enum {string} */
            gateway: "toss" | "portone";
            orderNo: string;
            /**
             * Format: int64
             * @description Gross. Negative where the gateway has yet to deduct a cancel.
             */
            amount: number;
            /**
             * Format: date-time
             * @description The oldest charge or cancel that is in no deposit.
             */
            since: string;
        };
        OverdueTotals: {
            gateways: {
                /** @enum {string} */
                gateway: "toss" | "portone";
                /** Format: int64 */
                count: number;
                /** Format: int64 */
                amount: number;
            }[];
        };
        DepositImport: {
            /** Format: int64 */
            booked: number;
            /** Format: int64 */
            alreadyBooked: number;
            /**
             * Format: int64
             * @description Rows of orders that are not ours. They count toward `foreignAmount`.
             */
            foreign: number;
            /**
             * Format: int64
             * @description Rows of our orders that fit no charge or cancel on record. They are not booked.
             */
            unmatched: number;
            notes: string[];
        };
        PaymentSummary: {
            id: string;
            orderNo: string;
            /** @enum {string|null} */
            gateway: "toss" | "portone" | null;
            /** @enum {string|null} */
            method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
            transactionKey: string | null;
            currency: string;
            /** @enum {string} */
            status: "IN_PROGRESS" | "UNKNOWN" | "WAITING_FOR_DEPOSIT" | "DONE" | "PARTIAL_CANCELED" | "CANCELED" | "ABORTED" | "EXPIRED";
            /**
             * Format: int64
             * @description The gateway's share of the order, without points and wallet.
             */
            amount: number;
            /** Format: int64 */
            taxFreeAmount: number;
            /** Format: int64 */
            canceledAmount: number;
            /** @description No order could accept it, so it is given back. */
            rejected: boolean;
            /**
             * Format: date-time
             * @description A charge is dated by this, and any other by `createdAt`.
             */
            approvedAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        RefundSummary: {
            id: string;
            orderNo: string;
            /** @enum {string|null} */
            gateway: "toss" | "portone" | null;
            /** @enum {string|null} */
            method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
            transactionKey: string | null;
            currency: string;
            /** @enum {string} */
            status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
            /** @enum {string} */
            cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
            /**
             * Format: int64
             * @description All tenders together.
             */
            amount: number;
            /** Format: int64 */
            gatewayAmount: number;
            /** Format: int64 */
            pointAmount: number;
            /** Format: int64 */
            walletAmount: number;
            /** Format: int64 */
            taxFreeAmount: number;
            reason: string;
            /**
             * Format: date-time
             * @description One that is done is dated by this, and any other by `createdAt`.
             */
            completedAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Period: {
            /** @description As `YYYY-MM`. */
            month: string;
            /** Format: date */
            lastDay: string;
            /** @enum {string} */
            status: "OPEN" | "CLOSED";
            ended: boolean;
            /** Format: date-time */
            closedAt: string | null;
            /** @description Of its own closing, or of the later month that it was closed with. */
            note: string | null;
        };
        ClosingObstacles: {
            unreconciledDays: {
                /** @enum {string} */
                gateway: "toss" | "portone";
                /** Format: date */
                date: string;
            }[];
            /** Format: int64 */
            openMismatches: number;
            /**
             * Format: int64
             * @description All of them, if the oldest began before the month ended.
             */
            unknownPayments: number;
            /**
             * Format: int64
             * @description Likewise.
             */
            pendingRefunds: number;
            /**
             * Format: int64
             * @description Facts of any day that have yet to reach the books, dead letters included.
             */
            undeliveredEvents: number;
            /**
             * @description The latest. `NOT_RUN` unless it ran after the month ended.
             * @enum {string}
             */
            audit: "PASSED" | "FAILED" | "NOT_RUN";
        };
        BalancesReport: {
            rows: {
                /** @enum {string} */
                account: "cash" | "gateway_receivable" | "buyer_receivable" | "vat_receivable" | "refunds_overpaid" | "escrow_held" | "seller_payable" | "dispute_reserve" | "refunds_payable" | "points_outstanding" | "wallet_outstanding" | "vat_payable" | "withholding_payable" | "opening_equity" | "sales" | "commission" | "gateway_fees" | "bank_fees" | "write_offs" | "point_expense" | "promotion_expense" | "seller_adjustments" | "goodwill_expense" | "dispute_losses";
                /**
                 * Format: int64
                 * @description Debit less credit, like `closing`.
                 */
                opening: number;
                /** Format: int64 */
                debit: number;
                /** Format: int64 */
                credit: number;
                /** Format: int64 */
                closing: number;
            }[];
            totals: {
                /**
                 * Format: int64
                 * @description Debit less credit, like `closing`.
                 */
                opening: number;
                /** Format: int64 */
                debit: number;
                /** Format: int64 */
                credit: number;
                /** Format: int64 */
                closing: number;
            };
        };
        VatReport: {
            rows: {
                /** @enum {string} */
                tender: "CARD" | "CASH_RECEIPT" | "OTHER";
                /** Format: int64 */
                supplyAmount: number;
                /** Format: int64 */
                vatAmount: number;
                /** Format: int64 */
                taxFreeAmount: number;
                /**
                 * Format: int64
                 * @description Paid by the shop's own points and discounts, which bear no VAT.
                 */
                discountAmount: number;
            }[];
            totals: {
                /** Format: int64 */
                supplyAmount: number;
                /** Format: int64 */
                vatAmount: number;
                /** Format: int64 */
                taxFreeAmount: number;
                /**
                 * Format: int64
                 * @description Paid by the shop's own points and discounts, which bear no VAT.
                 */
                discountAmount: number;
            };
        };
        CommissionReport: {
            rows: {
                /** @description Null for manual entries. */
                sellerId: string | null;
                businessNumber: string | null;
                /** Format: int64 */
                feeAmount: number;
                /** Format: int64 */
                feeVatAmount: number;
            }[];
            totals: {
                /** Format: int64 */
                feeAmount: number;
                /** Format: int64 */
                feeVatAmount: number;
            };
        };
        SellerSalesReport: {
            rows: {
                sellerId: string;
                businessNumber: string | null;
                /** @description As `YYYY-MM`. */
                month: string;
                /** @enum {string} */
                tender: "CARD" | "CASH_RECEIPT" | "OTHER";
                /**
                 * Format: int64
                 * @description Released order lines, each under the tender of its order's payment.
                 */
                count: number;
                /**
                 * Format: int64
                 * @description With VAT, and net of refunds.
                 */
                amount: number;
            }[];
            totals: {
                /**
                 * Format: int64
                 * @description Released order lines, each under the tender of its order's payment.
                 */
                count: number;
                /**
                 * Format: int64
                 * @description With VAT, and net of refunds.
                 */
                amount: number;
            };
        };
        WithholdingReport: {
            rows: {
                sellerId: string;
                /**
                 * Format: int64
                 * @description Before tax.
                 */
                paidAmount: number;
                /** Format: int64 */
                incomeTax: number;
                /** Format: int64 */
                localTax: number;
            }[];
            totals: {
                /**
                 * Format: int64
                 * @description Before tax.
                 */
                paidAmount: number;
                /** Format: int64 */
                incomeTax: number;
                /** Format: int64 */
                localTax: number;
            };
        };
        TaxLine: {
            id: string;
            /** @enum {string} */
            type: "payment.confirmed" | "payment.canceled" | "payment.reversed" | "refund.reassigned" | "charge.rejected" | "charge.returned" | "refund.overpaid" | "refund.reversed" | "refund.transfer_failed" | "refund.transfer_resent" | "charge.dispute_fee" | "gateway.paid_out" | "value.issued" | "value.debt_changed" | "sale.accrued" | "sale.reclaimed" | "seller.adjusted" | "sale.reserved" | "payout.paid" | "payout.returned" | "manual";
            orderNo: string | null;
            sellerId: string | null;
            /**
             * Format: date-time
             * @description When the fact happened.
             */
            occurredAt: string;
            /**
             * Format: date
             * @description Periods go by this: the day of the fact, or the first open day if that was closed.
             */
            countsOn: string;
            /** @enum {string} */
            tender: "CARD" | "CASH_RECEIPT" | "OTHER";
            /** Format: int64 */
            count: number;
            /**
             * Format: int64
             * @description Negative for a refund, like the other figures.
             */
            amount: number;
            /** Format: int64 */
            supplyAmount: number;
            /** Format: int64 */
            vatAmount: number;
            /** Format: int64 */
            taxFreeAmount: number;
            /** Format: int64 */
            feeAmount: number;
            /** Format: int64 */
            feeVatAmount: number;
            /** Format: int64 */
            incomeTax: number;
            /** Format: int64 */
            localTax: number;
        };
        /** @enum {string} */
        EventType: "payment.confirmed" | "payment.canceled" | "payment.failed" | "payment.waiting_for_deposit" | "payment.reversed" | "refund.failed" | "refund.reassigned" | "refund.transfer_failed" | "refund.reversed" | "dispute.opened" | "dispute.closed" | "escrow.released" | "order.expired" | "seller.account_changed" | "billing_method.added" | "billing_method.flagged" | "billing_method.removed" | "subscription.started" | "subscription.renewed" | "subscription.charge_upcoming" | "subscription.consent_required" | "subscription.past_due" | "subscription.changed" | "subscription.canceled" | "statement.created" | "payout.paid" | "payout.returned";
        /** @description The body of a webhook, the value of a Kafka message, and an item of `GET /events`. */
        Event: components["schemas"]["PaymentConfirmedEvent"] | components["schemas"]["PaymentCanceledEvent"] | components["schemas"]["PaymentFailedEvent"] | components["schemas"]["PaymentWaitingForDepositEvent"] | components["schemas"]["PaymentReversedEvent"] | components["schemas"]["RefundFailedEvent"] | components["schemas"]["RefundReassignedEvent"] | components["schemas"]["RefundTransferFailedEvent"] | components["schemas"]["RefundReversedEvent"] | components["schemas"]["DisputeOpenedEvent"] | components["schemas"]["DisputeClosedEvent"] | components["schemas"]["EscrowReleasedEvent"] | components["schemas"]["OrderExpiredEvent"] | components["schemas"]["SellerAccountChangedEvent"] | components["schemas"]["BillingMethodAddedEvent"] | components["schemas"]["BillingMethodFlaggedEvent"] | components["schemas"]["BillingMethodRemovedEvent"] | components["schemas"]["SubscriptionStartedEvent"] | components["schemas"]["SubscriptionRenewedEvent"] | components["schemas"]["SubscriptionChargeUpcomingEvent"] | components["schemas"]["SubscriptionConsentRequiredEvent"] | components["schemas"]["SubscriptionPastDueEvent"] | components["schemas"]["SubscriptionChangedEvent"] | components["schemas"]["SubscriptionCanceledEvent"] | components["schemas"]["StatementCreatedEvent"] | components["schemas"]["PayoutPaidEvent"] | components["schemas"]["PayoutReturnedEvent"] | components["schemas"]["WebhookTestEvent"];
        /** @description The order is paid. */
        PaymentConfirmedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payment.confirmed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                /**
                 * Format: int64
                 * @description 1, and one more for each deposit that follows a reversed one.
                 */
                depositNo: number;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                /**
                 * Format: int64
                 * @description What the platform pays the sellers in the buyer's place. Negative when a return gives it back.
                 * @default 0
                 */
                goodwillAmount?: number;
                /**
                 * Format: int64
                 * @description The same, for a lost dispute.
                 * @default 0
                 */
                disputeLossAmount?: number;
                /** @enum {string|null} */
                gateway: "toss" | "portone" | null;
                paymentKey: string | null;
                /** @enum {string|null} */
                method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
                /** Format: date-time */
                approvedAt: string;
            };
        };
        /** @description A refund, partial or full, is done. */
        PaymentCanceledEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payment.canceled";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                /**
                 * Format: int64
                 * @description The tax-free part of `gatewayAmount`.
                 */
                taxFreeAmount: number;
                /**
                 * @default SELLER
                 * @enum {string}
                 */
                bearer?: "SELLER" | "PLATFORM";
                /**
                 * Format: int64
                 * @description What the platform pays the sellers in the buyer's place. Negative when a return gives it back.
                 * @default 0
                 */
                goodwillAmount?: number;
                /**
                 * Format: int64
                 * @description The same, for a lost dispute.
                 * @default 0
                 */
                disputeLossAmount?: number;
                fullyCanceled: boolean;
                /** @enum {string} */
                cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE";
                /**
                 * @description `BANK` if the shop sent the gateway's share from its own bank.
                 * @default GATEWAY
                 * @enum {string}
                 */
                paidFrom?: "GATEWAY" | "BANK";
                reason: string;
                /** Format: date-time */
                canceledAt: string;
            };
        };
        /** @description A payment attempt ended without paying the order. */
        PaymentFailedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payment.failed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                code: string;
                message: string;
            };
        };
        /** @description A virtual account was issued. Nothing is paid yet. */
        PaymentWaitingForDepositEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payment.waiting_for_deposit";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                virtualAccount: {
                    bank: string;
                    number: string;
                    dueAt: string;
                };
            };
        };
        /** @description The bank took a deposit back. The order is no longer paid. */
        PaymentReversedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payment.reversed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                /**
                 * Format: int64
                 * @description 1, and one more for each deposit that follows a reversed one.
                 */
                depositNo: number;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                /**
                 * Format: int64
                 * @description What the platform pays the sellers in the buyer's place. Negative when a return gives it back.
                 * @default 0
                 */
                goodwillAmount?: number;
                /**
                 * Format: int64
                 * @description The same, for a lost dispute.
                 * @default 0
                 */
                disputeLossAmount?: number;
                /** @enum {string|null} */
                gateway: "toss" | "portone" | null;
                paymentKey: string | null;
                /** @enum {string|null} */
                method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
            };
        };
        /** @description The gateway refused a refund. No money moved. */
        RefundFailedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "refund.failed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                code: string;
                message: string;
            };
        };
        /** @description A cancel made in the gateway's console was moved to other lines. */
        RefundReassignedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "refund.reassigned";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                reassignmentId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                items: {
                    /** Format: int64 */
                    lineNo: number;
                    /** Format: int64 */
                    quantity: number;
                    /** Format: int64 */
                    amount: number;
                    /** @enum {boolean} */
                    restock?: false;
                }[];
                /** @enum {string} */
                bearer: "SELLER" | "PLATFORM";
                /**
                 * Format: int64
                 * @description What the platform pays the sellers in the buyer's place. Negative when a return gives it back.
                 * @default 0
                 */
                goodwillAmount?: number;
                /**
                 * Format: int64
                 * @description The same, for a lost dispute.
                 * @default 0
                 */
                disputeLossAmount?: number;
                fullyCanceled: boolean;
            };
        };
        /** @description The bank bounced a virtual account's refund, which is still owed. */
        RefundTransferFailedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "refund.transfer_failed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                /** Format: int64 */
                amount: number;
                /**
                 * Format: int64
                 * @description 1, and one more each time that the gateway sends it again.
                 */
                transferNo: number;
            };
        };
        /** @description A lost dispute was won after all, so its refund no longer counts. */
        RefundReversedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "refund.reversed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
                buyerId: string;
                /**
                 * Format: int64
                 * @description All tenders together: points, wallet and gateway.
                 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
                /**
                 * Format: int64
                 * @description What the platform adds for the sellers. It is no part of `amount`.
                 */
                platformDiscount: number;
                /**
                 * Format: int64
                 * @description The tax-free part of `gatewayAmount`.
                 */
                taxFreeAmount: number;
                /**
                 * @default SELLER
                 * @enum {string}
                 */
                bearer?: "SELLER" | "PLATFORM";
                /**
                 * Format: int64
                 * @description What the platform pays the sellers in the buyer's place. Negative when a return gives it back.
                 * @default 0
                 */
                goodwillAmount?: number;
                /**
                 * Format: int64
                 * @description The same, for a lost dispute.
                 * @default 0
                 */
                disputeLossAmount?: number;
                /** @enum {string} */
                cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE";
                /**
                 * @description `BANK` if the shop sent the gateway's share from its own bank.
                 * @default GATEWAY
                 * @enum {string}
                 */
                paidFrom?: "GATEWAY" | "BANK";
                reason: string;
            };
        };
        /** @description The buyer disputes the payment. The order takes no refund or release. */
        DisputeOpenedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "dispute.opened";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                disputeId: string;
                buyerId: string;
                /** Format: int64 */
                amount: number;
                reason: string;
                /** Format: date-time */
                respondBy: string | null;
            };
        };
        /** @description A dispute was won or lost. */
        DisputeClosedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "dispute.closed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                disputeId: string;
                buyerId: string;
                /** Format: int64 */
                amount: number;
                /** @enum {string} */
                outcome: "WON" | "LOST";
                /**
                 * @description Null unless it is lost.
                 * @enum {string|null}
                 */
                bearer: "SELLER" | "PLATFORM" | null;
                /**
                 * Format: int64
                 * @description The gateway's fee, which the platform bears.
                 */
                fee: number;
                /** @description The refund that holds the loss, or that the win has reversed. */
                refundId: string | null;
            };
        };
        /** @description One order line's hold was released to its seller. */
        EscrowReleasedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "escrow.released";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                holdId: string;
                /** Format: int64 */
                lineNo: number;
                buyerId: string;
                /** @description Null for the shop's own goods. */
                sellerId: string | null;
                /** Format: int64 */
                feeBps: number;
                /**
                 * Format: int64
                 * @description What was left of the hold: the price, less the seller discount and refunds.
                 */
                amount: number;
                /**
                 * Format: int64
                 * @description The part of `amount` that was kept for returned units. It bears no fee.
                 * @default 0
                 */
                keptAmount?: number;
                /**
                 * @description The money in `amount`. The rest is points and the platform discount.
                 * @default null
                 */
                takings?: {
                    taxFree: boolean;
                    /**
                     * @description Of `gatewayAmount`.
                     * @enum {string}
                     */
                    tender: "CARD" | "CASH_RECEIPT" | "OTHER";
                    /** Format: int64 */
                    gatewayAmount: number;
                    /** Format: int64 */
                    walletAmount: number;
                } | null;
                /** Format: int64 */
                earnedPoints: number;
                automatic: boolean;
            };
        };
        /** @description The order was not paid in time. */
        OrderExpiredEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "order.expired";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                buyerId: string;
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                pointAmount: number;
                /** Format: int64 */
                walletAmount: number;
                /** Format: int64 */
                gatewayAmount: number;
            };
        };
        /** @description A seller's bank account was replaced or removed. */
        SellerAccountChangedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "seller.account_changed";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                sellerId: string;
                /** Format: int64 */
                accountVersion: number;
                /** @description Null if it was removed. */
                bankAccount: components["schemas"]["MaskedBankAccount"] | null;
                previousBankAccount: components["schemas"]["MaskedBankAccount"] | null;
            };
        };
        /** @description A buyer has registered a card. */
        BillingMethodAddedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "billing_method.added";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                billingMethodId: string;
                buyerId: string;
                /** @description Set if the card was registered on that subscription's page. */
                subscriptionId: string | null;
            };
        };
        /** @description A registered card can be charged no more. Ask for a new one. */
        BillingMethodFlaggedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "billing_method.flagged";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                billingMethodId: string;
                buyerId: string;
            };
        };
        /** @description A registered card was removed. */
        BillingMethodRemovedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "billing_method.removed";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                billingMethodId: string;
                buyerId: string;
            };
        };
        /** @description A trial has begun, or a first charge with no trial is paid. */
        SubscriptionStartedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.started";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
            };
        };
        /** @description A further period, or the first after a trial, is paid. */
        SubscriptionRenewedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.renewed";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
            };
        };
        /** @description A charge is due in seven days. Tell the buyer. */
        SubscriptionChargeUpcomingEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.charge_upcoming";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
                /** Format: date */
                chargeDate: string;
                /** Format: int64 */
                chargeAmount: number;
            };
        };
        /** @description A charge needs the buyer's consent. Ask for it. */
        SubscriptionConsentRequiredEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.consent_required";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
                /** Format: date */
                chargeDate: string;
                /** Format: int64 */
                chargeAmount: number;
            };
        };
        /** @description A try to renew was declined. */
        SubscriptionPastDueEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.past_due";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
                declineCode: string;
                /** @description The card is not tried again. */
                needsNewCard: boolean;
            };
        };
        /** @description Its terms, card, consent, pause or planned end have changed. */
        SubscriptionChangedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.changed";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
            };
        };
        /** @description The subscription has ended. */
        SubscriptionCanceledEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscription.canceled";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                subscriptionId: string;
                buyerId: string;
                reference: string | null;
                /** @enum {string} */
                status: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                planId: string;
                /** Format: int64 */
                quantity: number;
                /**
                 * Format: int64
                 * @description For one period.
                 */
                amount: number;
                /** Format: date */
                currentPeriodStart: string;
                /**
                 * Format: date
                 * @description The last day, in Seoul, of the trial or of what is paid for.
                 */
                currentPeriodEnd: string;
                /**
                 * Format: date-time
                 * @description Not before then. Null if no charge is planned.
                 */
                nextChargeAt: string | null;
                cancelAtPeriodEnd: boolean;
                latestOrderNo: string | null;
                /** @enum {string} */
                cause: "REQUESTED" | "UNPAID" | "NO_CONSENT" | "FIRST_CHARGE_FAILED" | "CHARGE_REVERSED";
            };
        };
        /** @description A seller's statement was made. */
        StatementCreatedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "statement.created";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                statementId: string;
                sellerId: string;
                /** Format: date */
                periodEnd: string;
                /** Format: date */
                payoutDate: string;
                /**
                 * Format: int64
                 * @description A negative one is carried into the next statement.
                 */
                netAmount: number;
            };
        };
        /** @description A transfer has reached a seller. */
        PayoutPaidEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payout.paid";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                payoutId: string;
                sellerId: string;
                /**
                 * Format: int64
                 * @description The transfer, after the tax that was withheld.
                 */
                amount: number;
                /**
                 * Format: int64
                 * @default 0
                 */
                incomeTax?: number;
                /**
                 * Format: int64
                 * @default 0
                 */
                localTax?: number;
            };
        };
        /** @description A transfer was refused or sent back. The seller is owed it again. */
        PayoutReturnedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payout.returned";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                payoutId: string;
                sellerId: string;
                /**
                 * Format: int64
                 * @description The transfer, after the tax that was withheld.
                 */
                amount: number;
                /**
                 * Format: int64
                 * @default 0
                 */
                incomeTax?: number;
                /**
                 * Format: int64
                 * @default 0
                 */
                localTax?: number;
                /** @description False if it came back before anyone had marked it paid. */
                wasPaid: boolean;
            };
        };
        /** @description An operator tests the endpoint. */
        WebhookTestEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "webhook.test";
            /** Format: date-time */
            occurredAt: string;
            /** @enum {string|null} */
            orderNo: null;
            reference: string | null;
            /** @description The order's, or the subscription's. Empty if there is none. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description Rises within an order, a subscription, a card, a seller or a payout, with gaps.
             */
            sequence: number;
            data: {
                endpointId: string;
            };
        };
        WebhookEndpoint: {
            /** @description `store` for the endpoint that `STORE_WEBHOOK_URL` gives. */
            id: string;
            /** @description That of `store` lacks its query, and is null where the setting is missing. */
            url: string | null;
            description: string | null;
            /** @description Null stands for every type. */
            types: string[] | null;
            paused: boolean;
            /** @description Its name among the dead letters and in the metrics. */
            listener: string;
            /**
             * Format: int64
             * @description Dead letters included. Counted up to 10,000.
             */
            undelivered: number;
            /** Format: int64 */
            deadLetters: number;
            /** Format: date-time */
            oldestUndeliveredAt: string | null;
            /** Format: date-time */
            createdAt: string | null;
        };
        WebhookEndpointWithSecret: {
            /** @description `store` for the endpoint that `STORE_WEBHOOK_URL` gives. */
            id: string;
            /** @description That of `store` lacks its query, and is null where the setting is missing. */
            url: string | null;
            description: string | null;
            /** @description Null stands for every type. */
            types: string[] | null;
            paused: boolean;
            /** @description Its name among the dead letters and in the metrics. */
            listener: string;
            /**
             * Format: int64
             * @description Dead letters included. Counted up to 10,000.
             */
            undelivered: number;
            /** Format: int64 */
            deadLetters: number;
            /** Format: date-time */
            oldestUndeliveredAt: string | null;
            /** Format: date-time */
            createdAt: string | null;
            /** @description Shown this once. */
            secret: string;
        };
        /** @description One request to an endpoint, and its answer. */
        WebhookDelivery: {
            id: string;
            eventId: string;
            type: string;
            orderNo: string | null;
            /** @enum {string} */
            status: "SUCCEEDED" | "FAILED";
            /** Format: int64 */
            responseStatus: number | null;
            /** @description Its first 500 characters. */
            responseBody: string | null;
            /** @description Why no answer came. */
            error: string | null;
            /** Format: int64 */
            durationMs: number;
            /** Format: date-time */
            createdAt: string;
        };
        Overview: {
            /** @enum {string} */
            mode: "test" | "live";
            /** @description What went through the gateways on each of the last 14 days in Seoul. A late change to a finished day shows within an hour. */
            volume: {
                /** Format: date */
                date: string;
                /** Format: int64 */
                paidCount: number;
                /** Format: int64 */
                paidAmount: number;
                /** Format: int64 */
                refundedCount: number;
                /** Format: int64 */
                refundedAmount: number;
            }[];
            /** @description The latest audit, or null if there has been none. */
            audit: components["schemas"]["Audit"] | null;
            queues: components["schemas"]["Queues"];
        };
        Queues: {
            /** Format: int64 */
            unknownPayments: number;
            /** Format: int64 */
            pendingRefunds: number;
            /**
             * Format: int64
             * @description The pending refunds that wait for an operator.
             */
            refundsInDoubt: number;
            /**
             * Format: int64
             * @description Cancels made in the gateway's console that wait for an operator.
             */
            cancelsToReview: number;
            /** Format: int64 */
            failedCompensations: number;
            /** Format: int64 */
            failedCashReceipts: number;
            /** Format: int64 */
            refusedRefunds: number;
            /** Format: int64 */
            bouncedRefunds: number;
            /** Format: int64 */
            disputes: number;
            /**
             * Format: int64
             * @description The open ones whose deadline is within three days, past or unknown.
             */
            disputesDue: number;
            /** Format: int64 */
            pastDueSubscriptions: number;
            /**
             * Format: int64
             * @description Renewals that have failed through no fault of the buyer's.
             */
            postponedRenewals: number;
            /** Format: int64 */
            mismatches: number;
            /** Format: int64 */
            approvals: number;
            /** Format: int64 */
            fraudReviews: number;
            /**
             * Format: int64
             * @description Counted up to 10,000 for each listener.
             */
            deadLetters: number;
            /**
             * Format: int64
             * @description Unpaid statements whose payout date has come.
             */
            payoutsDue: number;
            /**
             * Format: int64
             * @description Transfers through the payout service that need an operator.
             */
            stuckPayouts: number;
        };
        OrderSummary: {
            orderNo: string;
            /** @enum {string} */
            kind: "PURCHASE" | "TOP_UP" | "SUBSCRIPTION";
            reference: string | null;
            buyerId: string;
            /** @enum {string} */
            status: "PENDING_PAYMENT" | "PAYMENT_IN_PROGRESS" | "WAITING_FOR_DEPOSIT" | "PAID" | "CANCELED" | "EXPIRED" | "FAILED";
            /** @enum {string|null} */
            gateway: "toss" | "portone" | null;
            /** @enum {string|null} */
            method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
            orderName: string;
            /** Format: int64 */
            totalAmount: number;
            /** Format: int64 */
            refundedAmount: number;
            /** Format: date-time */
            createdAt: string;
        };
        TimelineItem: {
            /** Format: date-time */
            at: string;
            /** @description False if no time was kept for it. It then came at `at` or later. */
            timed: boolean;
            /** @enum {string} */
            kind: "ORDER" | "PAYMENT" | "WEBHOOK" | "REFUND" | "COMPENSATION" | "TRANSFER" | "HOLD" | "STATEMENT" | "DISPUTE" | "LEDGER" | "REVIEW" | "APPROVAL" | "CASH_RECEIPT" | "REQUEST";
            /** @description As it stood then. For a ledger entry, its type. */
            status: string;
            /**
             * Format: int64
             * @description As it stood then.
             */
            amount: number | null;
            /** @description For people to read. Its keys may change. */
            facts: {
                [key: string]: string | number;
            };
            lines?: components["schemas"]["LedgerLine"][];
        };
        Approval: components["schemas"]["BalanceAdjustmentApproval"] | components["schemas"]["JournalEntryApproval"] | components["schemas"]["PeriodCloseApproval"] | components["schemas"]["StoreKeyApproval"] | components["schemas"]["ForceCancelApproval"] | components["schemas"]["KeepCancelApproval"] | components["schemas"]["PayoutApproval"] | components["schemas"]["PayoutReturnApproval"] | components["schemas"]["PayoutSendApproval"] | components["schemas"]["SellerAdjustmentApproval"] | components["schemas"]["ReassignCancelApproval"] | components["schemas"]["RefundDoubtApproval"] | components["schemas"]["RefundResendApproval"] | components["schemas"]["ManualRefundApproval"] | components["schemas"]["PaymentEndApproval"] | components["schemas"]["CompensationAccountApproval"] | components["schemas"]["FraudRejectionApproval"] | components["schemas"]["DisputeLowerApproval"] | components["schemas"]["DisputeCloseApproval"];
        Destination: {
            /** @enum {string} */
            to: "PAYMENT_METHOD" | "BANK_ACCOUNT" | "POINTS" | "WALLET" | "SELLER_BALANCE";
            /** @description The buyer's or the seller's id. */
            owner: string;
            /** Format: int64 */
            amount: number;
            bankAccount: components["schemas"]["MaskedBankAccount"] | null;
        };
        WaitingRequest: {
            id: string;
            /** @enum {string} */
            kind: "BALANCE_ADJUSTMENT" | "FORCE_CANCEL" | "JOURNAL_ENTRY" | "PERIOD_CLOSE" | "STORE_KEY" | "KEEP_CANCEL" | "PAYOUT" | "PAYOUT_RETURN" | "PAYOUT_SEND" | "SELLER_ADJUSTMENT" | "REASSIGN_CANCEL" | "REFUND_DOUBT" | "REFUND_RESEND" | "MANUAL_REFUND" | "PAYMENT_END" | "DISPUTE_CLOSE" | "DISPUTE_LOWER" | "COMPENSATION_ACCOUNT" | "FRAUD_REJECTION";
            subject: string;
            /** @description Its subject, and for a file each payout that it is about. */
            subjects: string[];
            /** Format: int64 */
            requestedAmount: number;
            reason: string;
            requestedBy: string;
            /** Format: date-time */
            createdAt: string;
        };
        DeadLetter: {
            id: string;
            listener: string;
            /** @description Usually an order number. */
            stream: string;
            eventId: string;
            type: string;
            orderNo: string | null;
            /** Format: date-time */
            occurredAt: string;
            /** Format: int64 */
            attempts: number;
            lastError: string | null;
            /** @description The later events of the stream, which this listener does not get until it has handled this one. */
            heldUp: {
                /**
                 * Format: int64
                 * @description Counted up to 1,000.
                 */
                count: number;
                types: string[];
            };
        };
        StoreKey: {
            name: string;
            scopes: ("orders" | "refunds" | "points" | "stock" | "sellers" | "subscriptions" | "events" | "privacy" | "any-buyer")[];
            /** Format: int64 */
            dailyPointCap: number | null;
            /** @description The operator who asked for it. Null for the command line. */
            createdBy: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * Format: date-time
             * @description Written once a minute.
             */
            lastUsedAt: string | null;
            /** Format: date-time */
            revokedAt: string | null;
        };
        AuditLogEntry: {
            id: string;
            operator: string;
            /** @enum {string|null} */
            role: "admin" | "support" | "finance" | "viewer" | null;
            /** @description The method and route, such as `POST /approvals/:id/approve`, or the command. */
            action: string;
            /** @description The route's parameters, or the order, buyer or name in the body. */
            target: string | null;
            /** @description The request that is the target, as of a decision. */
            approval: {
                kind: string;
                subject: string;
            } | null;
            details: {
                [key: string]: unknown;
            };
            /** @description The body's `reason` or `note`, or the percent-encoded `Audit-Reason` header. */
            reason: string | null;
            /**
             * @description `UNKNOWN` while it runs, or if the server stopped.
             * @enum {string}
             */
            outcome: "SUCCEEDED" | "FAILED" | "UNKNOWN";
            /**
             * Format: int64
             * @description The HTTP status of the answer.
             */
            status: number | null;
            /** @description Why it failed. */
            code: string | null;
            /** @description The `id` in the answer. */
            resultId: string | null;
            address: string | null;
            requestId: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Erasure: {
            /**
             * Format: int64
             * @description How many orders the buyer has. None of them shows a `customer` or `metadata` any more.
             */
            orders: number;
            /**
             * Format: int64
             * @description Those that took money, whose customer the law has the shop keep apart.
             */
            retainedOrders: number;
            /**
             * Format: date-time
             * @description When the last of those is purged.
             */
            retainedUntil: string | null;
            /**
             * Format: int64
             * @description A job then deletes their billing keys at the gateway.
             */
            removedCards: number;
        };
        Session: {
            operator: {
                id: string;
                name: string;
                /** @enum {string} */
                role: "admin" | "support" | "finance" | "viewer";
                /** @description Everybody whom this caller counts as in a two-person approval. */
                holders: string[];
            };
            /** @description Send it as `X-CSRF-Token` with every change. Null for an API token. */
            csrfToken: string | null;
            /** Format: date-time */
            expiresAt: string | null;
            /**
             * @description What the session must still do. Until then, other routes answer 403 `SECOND_FACTOR_REQUIRED`.
             * @enum {string|null}
             */
            secondStep: "CODE" | "ENROLMENT" | null;
            /**
             * Format: int64
             * @description Null if the operator has no authenticator.
             */
            recoveryCodesLeft: number | null;
            /** @enum {string} */
            paymentMode: "test" | "live";
            /** @description What the role may call, such as `POST /approvals/{id}/approve`. */
            allowedRoutes: string[];
        };
        Operator: {
            id: string;
            name: string;
            /** @enum {string} */
            role: "admin" | "support" | "finance" | "viewer";
            disabled: boolean;
            hasPassword: boolean;
            hasSecondFactor: boolean;
            singleSignOn: {
                workEmail: string | null;
                /** @description Null until an account has signed in with the address. */
                subjectId: string | null;
            } | null;
            /** @description Who gave the role or a way to sign in, through the console or the API. */
            alsoCountsAs: string[];
            /** Format: date-time */
            createdAt: string;
        };
        OperatorToken: {
            id: string;
            label: string | null;
            /** @description Who issued it through the console or the API. */
            alsoCountsAs: string[];
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string | null;
        };
        Problem: {
            type: string;
            title: string;
            /** Format: int64 */
            status: number;
            /** @description Stable: branch on this. */
            code: string;
            detail: string;
            requestId: string;
            errors?: {
                field: string;
                message: string;
            }[];
        } & {
            [key: string]: unknown;
        };
        AmountFraudCondition: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "AMOUNT";
            /**
             * Format: int64
             * @description An order for more than this matches.
             */
            maxAmount: number;
        };
        VelocityFraudCondition: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "VELOCITY";
            windowSeconds: number;
            /** @description A buyer's orders beyond this many match. */
            maxOrders?: number;
            /**
             * Format: int64
             * @description An order that takes the buyer's total past this matches.
             */
            maxAmount?: number;
        };
        BlocklistFraudCondition: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "BLOCKLIST";
            buyerId: string;
        };
        BalanceAdjustmentApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "BALANCE_ADJUSTMENT";
            details: {
                /** @enum {string} */
                kind: "POINTS" | "WALLET";
            };
        };
        JournalEntryApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "JOURNAL_ENTRY";
            details: {
                /** Format: date */
                date: string;
                lines: components["schemas"]["LedgerLine"][];
            };
        };
        PeriodCloseApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "PERIOD_CLOSE";
            details: Record<string, never>;
        };
        StoreKeyApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "STORE_KEY";
            details: {
                scopes: ("orders" | "refunds" | "points" | "stock" | "sellers" | "subscriptions" | "events" | "privacy" | "any-buyer")[];
                /** Format: int64 */
                dailyPointCap: number | null;
                /** @description The key's SHA-256, in hex. */
                digest: string;
            };
        };
        ForceCancelApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "FORCE_CANCEL";
            details: {
                /** @description Refunds all that remains. */
                full: boolean;
                hasRefundAccount: boolean;
                items?: {
                    lineNo: number;
                    /** @description With 0, `amount` is money off the line, and the goods stay. */
                    quantity: number;
                    /**
                     * Format: int64
                     * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                     */
                    amount?: number;
                    /** @description False for units that cannot be sold again. */
                    restock?: boolean;
                }[];
                /**
                 * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                 * @enum {string}
                 */
                bearer?: "SELLER" | "PLATFORM";
                /**
                 * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                 * @enum {string}
                 */
                tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
                preview?: components["schemas"]["RefundPreview"];
            };
        };
        KeepCancelApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "KEEP_CANCEL";
            details: {
                refundId: string;
            };
        };
        PayoutApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "PAYOUT";
            details: {
                payoutIds: string[];
            };
        };
        PayoutReturnApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "PAYOUT_RETURN";
            details: {
                /** @description It is marked as paid, so the ledger takes the money back. */
                wasPaid: boolean;
            };
        };
        PayoutSendApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "PAYOUT_SEND";
            details: {
                payoutIds: string[];
            };
        };
        SellerAdjustmentApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "SELLER_ADJUSTMENT";
            details: Record<string, never>;
        };
        ReassignCancelApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "REASSIGN_CANCEL";
            details: {
                refundId: string;
                items: {
                    lineNo: number;
                    /** @description With 0, `amount` is money off the line, and the goods stay. */
                    quantity: number;
                    /**
                     * Format: int64
                     * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                     */
                    amount?: number;
                    /** @description False for units that cannot be sold again. */
                    restock?: boolean;
                }[];
                /**
                 * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                 * @enum {string}
                 */
                bearer?: "SELLER" | "PLATFORM";
                preview: components["schemas"]["RefundPreview"];
            };
        };
        RefundDoubtApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "REFUND_DOUBT";
            details: {
                refundId: string;
                transactionKey: string | null;
                /** @enum {string} */
                outcome?: "MADE" | "NOT_MADE";
            };
        };
        RefundResendApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "REFUND_RESEND";
            details: {
                refundId: string;
                /** @description Null if the gateway sends it again. */
                transferReference: string | null;
                account: components["schemas"]["MaskedBankAccount"];
            };
        };
        ManualRefundApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "MANUAL_REFUND";
            details: {
                transferReference: string;
                /** Format: int64 */
                amount?: number;
                items?: {
                    lineNo: number;
                    /** @description With 0, `amount` is money off the line, and the goods stay. */
                    quantity: number;
                    /**
                     * Format: int64
                     * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                     */
                    amount?: number;
                    /** @description False for units that cannot be sold again. */
                    restock?: boolean;
                }[];
                refundId?: string;
                /**
                 * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                 * @enum {string}
                 */
                bearer?: "SELLER" | "PLATFORM";
                /**
                 * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                 * @enum {string}
                 */
                tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
            };
        };
        PaymentEndApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "PAYMENT_END";
            details: {
                paymentId: string;
                /**
                 * @description Null if nothing was charged.
                 * @enum {string|null}
                 */
                chargedBy: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
            };
        };
        CompensationAccountApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "COMPENSATION_ACCOUNT";
            details: {
                refundId: string;
            };
        };
        FraudRejectionApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "FRAUD_REJECTION";
            details: {
                reviewId: string;
            };
        };
        DisputeLowerApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "DISPUTE_LOWER";
            details: {
                disputeId: string;
                /**
                 * Format: int64
                 * @description `amount` is the difference.
                 */
                to: number;
            };
        };
        DisputeCloseApproval: {
            id: string;
            /** @enum {string} */
            status: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
            /** @description The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind. */
            subject: string;
            /** @description The transfer file that is its subject, or that holds the payout which is. */
            file: {
                id: string;
                /** Format: date */
                date: string;
            } | null;
            /** @description As it stands today. */
            payout: {
                sellerId: string;
                sellerName: string;
                /** @enum {string} */
                status: "EXPORTED" | "PAID" | "RETURNED";
            } | null;
            /** @description It is pending, and would credit a buyer id that has never been used. */
            unseenBuyer: boolean;
            /**
             * Format: int64
             * @description While it is pending, what approving it would move today. Once approved, what it moved.
             */
            amount: number;
            /**
             * Format: int64
             * @description What it came to when it was asked for.
             */
            requestedAmount: number;
            /** @description Where `amount` goes. Of a larger file, the first 50 payouts. */
            destinations: components["schemas"]["Destination"][];
            /** @description Stands for the facts shown here. Send it when you approve. Null unless it can be approved. */
            version: string | null;
            /** @description Its facts are not those that it was asked with, so approving it needs `version`. */
            changed: boolean;
            /** @description Why a pending request cannot be approved at present. */
            obstacle: {
                code: string;
                message: string;
            } | null;
            /** @description It was approved, but its refund failed and nothing was returned. */
            gatewayRefusal: {
                code: string;
                message: string;
            } | null;
            reason: string;
            requestedBy: string;
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that approving it began. The order shows its outcome. */
            refundId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "DISPUTE_CLOSE";
            details: {
                disputeId: string;
                /** @enum {string} */
                outcome: "WON" | "LOST";
                /** @enum {string} */
                bearer: "SELLER" | "PLATFORM";
                /** Format: int64 */
                lostAmount: number | null;
                /** Format: int64 */
                fee: number | null;
                separate: boolean;
                /** @description The earlier cancel at the gateway that holds this loss already. */
                bookedAs: string | null;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    Orders_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                reference?: string;
                subscriptionId?: string;
            };
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Order"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_place: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Orders_place-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "items": [
                 *         {
                 *           "sku": "tea",
                 *           "name": "녹차",
                 *           "unitPrice": 15000,
                 *           "quantity": 2
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    items: {
                        sku: string;
                        name: string;
                        /** Format: int64 */
                        unitPrice: number;
                        quantity: number;
                        /** @description Left out for the shop's own goods. */
                        sellerId?: string | null;
                        taxFree?: boolean;
                        /**
                         * Format: int64
                         * @description For the whole line, borne by the seller.
                         */
                        sellerDiscount?: number;
                        /**
                         * Format: int64
                         * @description For the whole line, borne by the shop.
                         */
                        platformDiscount?: number;
                        /** @description Overrides the seller's rate, as 0 does for shipping. */
                        feeBps?: number;
                    }[];
                    /** @description Coupons. Each in turn is spread over its lines, in proportion to what is left to pay for them. */
                    discounts?: {
                        name: string;
                        /** Format: int64 */
                        amount: number;
                        /** @enum {string} */
                        bearer: "PLATFORM" | "SELLER";
                        /** @description All lines by default. */
                        lineNos?: number[];
                    }[] | null;
                    /** Format: int64 */
                    pointAmount?: number;
                    /** Format: int64 */
                    walletAmount?: number;
                    /**
                     * @description By default the first of these that is set up.
                     * @enum {string}
                     */
                    gateway?: "toss" | "portone";
                    /** @description The storefront's own id. No two open or paid orders share one. */
                    reference?: string | null;
                    /** @description Handed to the gateway's window. It is stored sealed, and in no event. */
                    customer?: {
                        name?: string;
                        /** Format: email */
                        email?: string;
                        /** @description Punctuated in any way, with or without +82. */
                        phone?: string;
                    } | null;
                    /** @description Up to 50 keys, repeated in each event. It is not sealed: put no personal data here. */
                    metadata?: {
                        [key: string]: string;
                    } | null;
                    /** @description The hosted page offers these, in this order, as far as `HOSTED_PAYMENT_METHODS` has them. */
                    methods?: ("CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE")[] | null;
                    /** @description For the hosted page, within `HOSTED_MAX_INSTALLMENT_MONTHS`. 0 or 1 allows only a single payment. */
                    maxInstallmentMonths?: number | null;
                    /** @description Where the hosted page sends the buyer afterwards, with `orderNo` added. */
                    returnUrl?: string | null;
                    /** @description Where it sends a buyer who leaves without paying, with `orderNo` added. */
                    cancelUrl?: string | null;
                    /** @description The shop's app, such as `myshop://`, to which a card issuer's app returns. */
                    appScheme?: string | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_topUp: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Orders_topUp-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "amount": 10000
                 *     }
                 */
                "application/json": {
                    /** Format: int64 */
                    amount: number;
                    /**
                     * @description By default the first of these that is set up.
                     * @enum {string}
                     */
                    gateway?: "toss" | "portone";
                    /** @description The storefront's own id. No two open or paid orders share one. */
                    reference?: string | null;
                    /** @description Handed to the gateway's window. It is stored sealed, and in no event. */
                    customer?: {
                        name?: string;
                        /** Format: email */
                        email?: string;
                        /** @description Punctuated in any way, with or without +82. */
                        phone?: string;
                    } | null;
                    /** @description Up to 50 keys, repeated in each event. It is not sealed: put no personal data here. */
                    metadata?: {
                        [key: string]: string;
                    } | null;
                    /** @description The hosted page offers these, in this order, as far as `HOSTED_PAYMENT_METHODS` has them. */
                    methods?: ("CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE")[] | null;
                    /** @description For the hosted page, within `HOSTED_MAX_INSTALLMENT_MONTHS`. 0 or 1 allows only a single payment. */
                    maxInstallmentMonths?: number | null;
                    /** @description Where the hosted page sends the buyer afterwards, with `orderNo` added. */
                    returnUrl?: string | null;
                    /** @description Where it sends a buyer who leaves without paying, with `orderNo` added. */
                    cancelUrl?: string | null;
                    /** @description The shop's app, such as `myshop://`, to which a card issuer's app returns. */
                    appScheme?: string | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_get: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_check: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderCheck"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_confirm: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Orders_confirm-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "orderNo": "FROM_AN_EARLIER_ANSWER",
                 *       "amount": 30000,
                 *       "paymentKey": "FROM_AN_EARLIER_ANSWER"
                 *     }
                 */
                "application/json": {
                    orderNo: string;
                    /**
                     * Format: int64
                     * @description The order's `gatewayAmount`, as the browser brought it back.
                     */
                    amount: number;
                    /** @description Toss's `paymentKey`, or PortOne's `paymentToken` under manual confirm. Otherwise leave it out. */
                    paymentKey?: string | null;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_refund: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Orders_refund-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청",
                 *       "items": [
                 *         {
                 *           "lineNo": 1,
                 *           "quantity": 1
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    reason: string;
                    /** @description Required when money goes back to a buyer who paid by virtual account. */
                    refundAccount?: components["schemas"]["RefundAccount"] | null;
                    items?: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /**
                     * Format: int64
                     * @description Spread over the lines that remain. No units come back.
                     */
                    amount?: number;
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    /**
                     * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                     * @enum {string}
                     */
                    tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refund"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refund"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_preview: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "items": [
                 *         {
                 *           "lineNo": 1,
                 *           "quantity": 1
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    reason?: string;
                    /** @description Required when money goes back to a buyer who paid by virtual account. */
                    refundAccount?: components["schemas"]["RefundAccount"] | null;
                    items?: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /**
                     * Format: int64
                     * @description Spread over the lines that remain. No units come back.
                     */
                    amount?: number;
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    /**
                     * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                     * @enum {string}
                     */
                    tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundPreview"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_cancel: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Orders_cancel-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    reason: string;
                    /** @description Required when money goes back to a buyer who paid by virtual account. */
                    refundAccount?: components["schemas"]["RefundAccount"] | null;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_confirmPurchase: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Orders_confirmPurchase-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /** @description All lines by default. */
                    lineNos?: number[];
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Orders_schedule: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description If it is sent, another buyer's order is not found.
                 * @example u1
                 */
                "Buyer-Id"?: string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "autoReleaseAt": null
                 *     }
                 */
                "application/json": {
                    /** @description All lines by default. */
                    lineNos?: number[];
                    /**
                     * Format: date-time
                     * @description Set it on delivery. Null pauses it, as during a return.
                     */
                    autoReleaseAt: string | null;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    CashReceipt_get: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CashReceipt"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    CashReceipt_request: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description Only a key with the scope `any-buyer` may leave it out.
                 * @example u1
                 */
                "Buyer-Id"?: string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example CashReceipt_request-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "type": "PERSONAL",
                 *       "identityNumber": "010-1234-5678"
                 *     }
                 */
                "application/json": {
                    /**
                     * @description For an income deduction (소득공제), or as proof of expense (지출증빙).
                     * @enum {string}
                     */
                    type: "PERSONAL" | "BUSINESS";
                    /** @description A mobile number, a business registration number or a cash receipt card number. */
                    identityNumber: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CashReceipt"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CashReceipt"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_grant: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Point_grant-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "amount": 3000,
                 *       "reason": "가입 축하"
                 *     }
                 */
                "application/json": {
                    /** Format: int64 */
                    amount: number;
                    reason: string;
                    /**
                     * Format: date-time
                     * @description Without it, the points never expire.
                     */
                    expiresAt?: string | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The id of its line in the history. */
                        id: string;
                        /**
                         * Format: int64
                         * @description What can be spent now.
                         */
                        balance: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_points: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Balance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_wallet: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Balance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_pointHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_walletHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Stock_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example tea */
                sku: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Stock_put: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example tea */
                sku: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "onHand": 100
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: int64
                     * @description A count of the units that are not sold yet. Reservations are deducted from it.
                     */
                    onHand?: number;
                    /**
                     * Format: int64
                     * @description What can be sold beyond the reserved units.
                     */
                    available?: number;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Stock_adjustments: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @example tea */
                sku: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["StockAdjustment"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Stock_adjust: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Stock_adjust-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example tea */
                sku: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "delta": 20,
                 *       "reason": "입고"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: int64
                     * @description Units that came in, or if negative, that were lost or taken out.
                     */
                    delta: number;
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerBooks_balance: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SellerBalance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerBooks_statements: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["NamedSettlement"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerBooks_lines: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["SettlementLine"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerBooks_payouts: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Payout"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerBooks_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uri */
                        url: string;
                        /** Format: date-time */
                        expiresAt: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Sellers_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Sellers_put: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "보성다원",
                 *       "feeBps": 270,
                 *       "bankAccount": {
                 *         "bank": "신한",
                 *         "number": "110-123-456789",
                 *         "holder": "보성다원"
                 *       }
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description For orders made from now on. */
                    feeBps: number;
                    /** @description Left out, the stored account stays. Null removes it. A change stops payouts until an operator confirms it. */
                    bankAccount?: components["schemas"]["BankAccount"] | null;
                    /**
                     * @description Left out, what is stored stays. Null removes it.
                     * @enum {string|null}
                     */
                    businessType?: "CORPORATE" | "SOLE_PROPRIETOR" | "INDIVIDUAL" | null;
                    /** @description 10 digits, with or without dashes. Left out, what is stored stays. Null removes it. */
                    businessNumber?: string | null;
                    /** @description Of a business, for a payout service. Left out, what is stored stays. Null removes it. */
                    representativeName?: string | null;
                    /**
                     * Format: email
                     * @description Left out, what is stored stays. Null removes it.
                     */
                    email?: string | null;
                    /** @description Left out, what is stored stays. Null removes it. */
                    phone?: string | null;
                    /**
                     * @description For statements made from now on; at first `DAILY`. Left out, what is stored stays.
                     * @enum {string}
                     */
                    payoutCycle?: "DAILY" | "WEEKLY" | "SEMI_MONTHLY" | "MONTHLY";
                    /** @description Withholds 3.3% of each payout; at first false. Left out, what is stored stays. */
                    withholdIncomeTax?: boolean;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Billing_setUp: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Billing_setUp-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /** @description Where the hosted page sends the buyer afterwards, with `setupId` added, and `billingMethodId` if a card was registered. */
                    returnUrl?: string | null;
                    /**
                     * @description By default the first of these that can charge cards.
                     * @enum {string}
                     */
                    gateway?: "toss" | "portone";
                    /** @description Stored sealed, and handed to the gateway with each charge. */
                    customer?: {
                        name?: string;
                        /** Format: email */
                        email?: string;
                        /** @description Punctuated in any way, with or without +82. */
                        phone?: string;
                    } | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BillingSetup"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Billing_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["BillingMethod"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Billing_register: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Billing_register-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "setupId": "FROM_AN_EARLIER_ANSWER",
                 *       "authKey": "FROM_AN_EARLIER_ANSWER"
                 *     }
                 */
                "application/json": {
                    setupId: string;
                    /** @description From a window that leaves the key to be issued: its `authKey`, or its `billingIssueToken` under manual confirm. */
                    authKey?: string;
                    /** @description From a window that has issued the key itself. */
                    billingKey?: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BillingMethod"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Billing_remove: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BillingMethod"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Plans_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example tea-club */
                planId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plan"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Plans_put: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example tea-club */
                planId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "차 구독",
                 *       "amount": 9900,
                 *       "interval": "MONTH"
                 *     }
                 */
                "application/json": {
                    name: string;
                    /**
                     * Format: int64
                     * @description For one unit and one period, with its VAT. A new price is for new subscribers.
                     */
                    amount: number;
                    /** @enum {string} */
                    interval: "WEEK" | "MONTH" | "YEAR";
                    /**
                     * Format: int64
                     * @description A period is at most three years long.
                     * @default 1
                     */
                    intervalCount?: number;
                    /** @default 0 */
                    trialDays?: number;
                    /** @default false */
                    taxFree?: boolean;
                    /** @description Left out for the shop's own service. */
                    sellerId?: string | null;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plan"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Plans_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Plan"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
            };
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Subscription"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_subscribe: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_subscribe-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "planId": "tea-club",
                 *       "billingMethodId": "FROM_AN_EARLIER_ANSWER"
                 *     }
                 */
                "application/json": {
                    planId: string;
                    billingMethodId: string;
                    /** @default 1 */
                    quantity?: number;
                    /** @description The storefront's own id. */
                    reference?: string | null;
                    /** @description Repeated on each of its orders and in its events. Put no personal data here. */
                    metadata?: {
                        [key: string]: string;
                    } | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_get: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_cancel: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_cancel-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "when": "PERIOD_END"
                 *     }
                 */
                "application/json": {
                    /** @enum {string} */
                    when: "PERIOD_END" | "NOW";
                    reason?: string | null;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_pause: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_pause-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_resume: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_resume-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_change: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_change-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "quantity": 2
                 *     }
                 */
                "application/json": {
                    planId?: string;
                    quantity?: number;
                    /** @description An overdue renewal is tried on it at once, also if it is the same card. */
                    billingMethodId?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_reprice: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_reprice-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Subscriptions_consent: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Subscriptions_consent-1
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /**
                     * Format: int64
                     * @description What the buyer was shown. Any other amount is refused.
                     */
                    amount?: number;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PortalLinks_make: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
            };
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uri */
                        url: string;
                        /** Format: date-time */
                        expiresAt: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Events_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description Without it, the list begins at the oldest event that is kept. */
                cursor?: string;
                type?: components["schemas"]["EventType"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Event"][];
                        /** @description Never null. Store it, and ask from it next time. */
                        nextCursor: string;
                        /** @description Whether to ask again at once. It can be true after a short or an empty page. */
                        hasMore: boolean;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Privacy_erase: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points.
                 * @example u1
                 */
                "Buyer-Id": string;
                /**
                 * @description Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.
                 * @example Privacy_erase-1
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erasure"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    CashReceipts_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "WAITING_FOR_PAYMENT" | "PENDING" | "ISSUED" | "ISSUED_BY_GATEWAY" | "CANCELED" | "NOT_NEEDED" | "FAILED";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            orderNo: string;
                            /** @enum {string} */
                            status: "WAITING_FOR_PAYMENT" | "PENDING" | "ISSUED" | "ISSUED_BY_GATEWAY" | "CANCELED" | "NOT_NEEDED" | "FAILED";
                            /** @enum {string} */
                            type: "PERSONAL" | "BUSINESS";
                            identityLast4: string;
                            /**
                             * Format: int64
                             * @description Of the receipt that Tongbo issued and that stands now. Zero while there is none.
                             */
                            amount: number;
                            /** Format: int64 */
                            taxFreeAmount: number;
                            issueNumber: string | null;
                            url: string | null;
                            /** Format: date-time */
                            issuedAt: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** @enum {string} */
                            gateway: "toss" | "portone";
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                        }[];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    CashReceipts_retry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        orderNo: string;
                        /** @enum {string} */
                        status: "WAITING_FOR_PAYMENT" | "PENDING" | "ISSUED" | "ISSUED_BY_GATEWAY" | "CANCELED" | "NOT_NEEDED" | "FAILED";
                        /** @enum {string} */
                        type: "PERSONAL" | "BUSINESS";
                        identityLast4: string;
                        /**
                         * Format: int64
                         * @description Of the receipt that Tongbo issued and that stands now. Zero while there is none.
                         */
                        amount: number;
                        /** Format: int64 */
                        taxFreeAmount: number;
                        issueNumber: string | null;
                        url: string | null;
                        /** Format: date-time */
                        issuedAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** @enum {string} */
                        gateway: "toss" | "portone";
                        /** Format: int64 */
                        retryCount: number;
                        lastError: string | null;
                        /** Format: date-time */
                        nextAttemptAt: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PointAdmin_balances: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example u1 */
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        buyerId: string;
                        points: {
                            /**
                             * Format: int64
                             * @description What can be spent now.
                             */
                            balance: number;
                            /**
                             * Format: int64
                             * @description Set aside for payments and top-up refunds that are under way, and top-ups under fraud review.
                             */
                            reserved: number;
                            /**
                             * Format: int64
                             * @description Taken back after it was spent. Later credits repay it first.
                             */
                            debt: number;
                        };
                        wallet: {
                            /**
                             * Format: int64
                             * @description What can be spent now.
                             */
                            balance: number;
                            /**
                             * Format: int64
                             * @description Set aside for payments and top-up refunds that are under way, and top-ups under fraud review.
                             */
                            reserved: number;
                            /**
                             * Format: int64
                             * @description Taken back after it was spent. Later credits repay it first.
                             */
                            debt: number;
                        };
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PointAdmin_pointHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                /** @example u1 */
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PointAdmin_walletHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                /** @example u1 */
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Buyers_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example u1 */
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        buyerId: string;
                        /** @description It has had an order, a subscription, points or money in the wallet. */
                        seen: boolean;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PrivacyAdmin_erase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example u1 */
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description For the audit log. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erasure"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PrivacyAdmin_retained: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description For the audit log. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name?: string;
                        email?: string;
                        phone?: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_listRules: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only this buyer's blocklist rules. */
                buyerId?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["FraudRule"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_addRule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "고액 주문",
                 *       "action": "REVIEW",
                 *       "condition": {
                 *         "kind": "AMOUNT",
                 *         "maxAmount": 5000000
                 *       }
                 *     }
                 */
                "application/json": {
                    /** @description Shown as the reason on the reviews that this rule opens. */
                    name: string;
                    /** @enum {string} */
                    action: "REVIEW" | "BLOCK";
                    condition: components["schemas"]["FraudCondition"];
                    /** @default true */
                    enabled?: boolean;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FraudRule"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_replaceRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "고액 주문",
                 *       "action": "REVIEW",
                 *       "condition": {
                 *         "kind": "AMOUNT",
                 *         "maxAmount": 5000000
                 *       }
                 *     }
                 */
                "application/json": {
                    /** @description Shown as the reason on the reviews that this rule opens. */
                    name: string;
                    /** @enum {string} */
                    action: "REVIEW" | "BLOCK";
                    condition: components["schemas"]["FraudCondition"];
                    /** @default true */
                    enabled?: boolean;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FraudRule"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_deleteRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_listReviews: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description `CANCELED` if its order was canceled, or its deposit taken back, before anybody decided. */
                status?: "OPEN" | "APPROVED" | "REJECTED" | "CANCELED";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["FraudReview"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    FraudReviews_approve: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    note?: string;
                    /** @description Needed to reject a payment made by virtual account. A second operator must approve it. */
                    refundAccount?: components["schemas"]["RefundAccount"];
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FraudReview"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    FraudReviews_reject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    note?: string;
                    /** @description Needed to reject a payment made by virtual account. A second operator must approve it. */
                    refundAccount?: components["schemas"]["RefundAccount"];
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FraudReview"];
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_hold: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description The seller's own page does not show it. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_unhold: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description The seller's own page does not show it. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_recheck: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_listRecipients: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                sellerId?: string;
                /** @description Only those who cannot be paid, or have a problem. */
                only?: "BLOCKED";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["PayoutRecipient"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_listDebts: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["SellerDebt"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerControls_debtsByAge: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ages: {
                            /** Format: int64 */
                            fromDays: number;
                            /** Format: int64 */
                            toDays: number | null;
                            /** Format: int64 */
                            sellers: number;
                            /** Format: int64 */
                            amount: number;
                        }[];
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_run: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "date": "2026-01-31"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: date
                     * @description The last day of the period, in Seoul. Today at the latest.
                     */
                    date: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: date */
                        periodEnd: string;
                        /**
                         * Format: date
                         * @description For sellers who are paid daily.
                         */
                        payoutDate: string;
                        /** @description False past the last year of the holiday calendar: only weekends were skipped. */
                        holidaysKnown: boolean;
                        /** Format: int64 */
                        statements: number;
                        /** Format: int64 */
                        netAmount: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                sellerId?: string;
                /** @description `RETURNED` is paid out again like `PENDING`. `CARRIED_FORWARD` has nothing to pay. */
                status?: "PENDING" | "EXPORTED" | "PAID" | "RETURNED" | "CARRIED_FORWARD";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["NamedSettlement"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_lines: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["SettlementLine"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_linesCsv: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_sellers: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only the sellers whose account waits for an operator. */
                account?: "UNCONFIRMED";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Seller"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_confirmAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /**
                     * Format: int64
                     * @description That of the account which you checked. Needed if several were given since the last confirmation.
                     */
                    accountVersion?: number;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Settlements_balance: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example boseong */
                sellerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SellerBalance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_files: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["PayoutFile"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_export: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /**
                     * Format: date
                     * @description Takes what is due by this day: today by default, and at most 14 days ahead.
                     */
                    date?: string;
                    /** @description `file` makes a bank file although `PAYOUT_PROVIDER` names a service. */
                    provider?: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @description `file` for the bank, or the gateway whose payout service sends it. */
                        provider: string;
                        /** Format: date */
                        date: string;
                        /** Format: int64 */
                        payoutCount: number;
                        /** Format: int64 */
                        amount: number;
                        /**
                         * Format: int64
                         * @description Its payouts that are neither paid nor returned.
                         */
                        openCount: number;
                        /**
                         * Format: int64
                         * @description Those of them that wait for two operators to send them to the payout service.
                         */
                        unsentCount: number;
                        createdBy: string;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Sellers who have a statement due and are not in the file. `NOTHING_OWED`: refunds took all of it back. */
                        leftOut: {
                            sellerId: string;
                            /** @enum {string} */
                            reason: "ON_HOLD" | "NO_ACCOUNT" | "ACCOUNT_UNCONFIRMED" | "NOTHING_OWED" | "NOT_REGISTERED" | "NOT_VERIFIED" | "OVER_LIMIT" | "FILE_FULL";
                        }[];
                        /** @description Those left out as `NO_ACCOUNT`. */
                        withoutAccount: string[];
                        /** @description Those left out as `NOTHING_OWED`. */
                        indebted: string[];
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_download: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_downloadWorkbook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_layout: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description False for a bank that reads transfers from the first row on.
                         * @default true
                         */
                        headerRow: boolean;
                        columns: {
                            /**
                             * @description `ACCOUNT_NUMBER` has dashes. `TEXT` is the same in every row, or empty.
                             * @enum {string}
                             */
                            field: "BANK_NAME" | "BANK_CODE" | "ACCOUNT_NUMBER" | "ACCOUNT_DIGITS" | "AMOUNT" | "HOLDER" | "SELLER_NAME" | "SELLER_ID" | "PAYOUT_ID" | "TEXT";
                            header: string;
                            text?: string;
                        }[];
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_setLayout: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "columns": [
                 *         {
                 *           "field": "BANK_NAME",
                 *           "header": "은행"
                 *         },
                 *         {
                 *           "field": "ACCOUNT_NUMBER",
                 *           "header": "계좌번호"
                 *         },
                 *         {
                 *           "field": "AMOUNT",
                 *           "header": "금액"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    /**
                     * @description False for a bank that reads transfers from the first row on.
                     * @default true
                     */
                    headerRow?: boolean;
                    columns: {
                        /**
                         * @description `ACCOUNT_NUMBER` has dashes. `TEXT` is the same in every row, or empty.
                         * @enum {string}
                         */
                        field: "BANK_NAME" | "BANK_CODE" | "ACCOUNT_NUMBER" | "ACCOUNT_DIGITS" | "AMOUNT" | "HOLDER" | "SELLER_NAME" | "SELLER_ID" | "PAYOUT_ID" | "TEXT";
                        header: string;
                        text?: string;
                    }[];
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description False for a bank that reads transfers from the first row on.
                         * @default true
                         */
                        headerRow: boolean;
                        columns: {
                            /**
                             * @description `ACCOUNT_NUMBER` has dashes. `TEXT` is the same in every row, or empty.
                             * @enum {string}
                             */
                            field: "BANK_NAME" | "BANK_CODE" | "ACCOUNT_NUMBER" | "ACCOUNT_DIGITS" | "AMOUNT" | "HOLDER" | "SELLER_NAME" | "SELLER_ID" | "PAYOUT_ID" | "TEXT";
                            header: string;
                            text?: string;
                        }[];
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Payouts_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                fileId?: string;
                sellerId?: string;
                status?: "EXPORTED" | "PAID" | "RETURNED";
                /** @description Only those whose transfer needs an operator. */
                only?: "STUCK";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Payout"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Transfers_retry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Disputes_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "OPEN" | "WON" | "LOST";
                orderNo?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Dispute"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Disputes_open: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "orderNo": "FROM_AN_EARLIER_ANSWER",
                 *       "amount": 10000,
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    orderNo: string;
                    /**
                     * Format: int64
                     * @description Of the gateway's share.
                     */
                    amount: number;
                    reason: string;
                    /** @description The case's number at the gateway or the card's issuer. */
                    gatewayReference?: string;
                    /** @description When the evidence is due. A date means the end of that day in Seoul. */
                    respondBy?: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dispute"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Disputes_amend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "물품 미수령"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: int64
                     * @description Of the gateway's share.
                     */
                    amount?: number;
                    reason?: string;
                    /** @description The case's number at the gateway or the card's issuer. */
                    gatewayReference?: string;
                    /** @description When the evidence is due. A date means the end of that day in Seoul. */
                    respondBy?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dispute"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Disputes_evidence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DisputeEvidence"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SubscriptionOperators_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "INCOMPLETE" | "TRIALING" | "ACTIVE" | "PAST_DUE" | "PAUSED" | "CANCELED";
                buyerId?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Subscription"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SubscriptionOperators_postponed: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Subscription"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SubscriptionOperators_revenue: {
        parameters: {
            query?: {
                months?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecurringRevenue"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SubscriptionOperators_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubscriptionDetails"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SubscriptionOperators_retry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SubscriptionOperators_cancel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    reason: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Ledger_trialBalance: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrialBalance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Ledger_trialBalanceCsv: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Ledger_entries: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                orderNo?: string;
                sellerId?: string;
                buyerId?: string;
                account?: "cash" | "gateway_receivable" | "buyer_receivable" | "vat_receivable" | "refunds_overpaid" | "escrow_held" | "seller_payable" | "dispute_reserve" | "refunds_payable" | "points_outstanding" | "wallet_outstanding" | "vat_payable" | "withholding_payable" | "opening_equity" | "sales" | "commission" | "gateway_fees" | "bank_fees" | "write_offs" | "point_expense" | "promotion_expense" | "seller_adjustments" | "goodwill_expense" | "dispute_losses";
                limit?: number;
                cursor?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["LedgerEntry"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Ledger_entriesCsv: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                orderNo?: string;
                sellerId?: string;
                buyerId?: string;
                account?: "cash" | "gateway_receivable" | "buyer_receivable" | "vat_receivable" | "refunds_overpaid" | "escrow_held" | "seller_payable" | "dispute_reserve" | "refunds_payable" | "points_outstanding" | "wallet_outstanding" | "vat_payable" | "withholding_payable" | "opening_equity" | "sales" | "commission" | "gateway_fees" | "bank_fees" | "write_offs" | "point_expense" | "promotion_expense" | "seller_adjustments" | "goodwill_expense" | "dispute_losses";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_audit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Audit"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_auditAll: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Audit"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_run: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "gateway": "toss",
                 *       "date": "2026-01-31"
                 *     }
                 */
                "application/json": {
                    /** @enum {string} */
                    gateway: "toss" | "portone";
                    /**
                     * Format: date
                     * @description One day in Seoul. For several, give `from` and `to` instead.
                     */
                    date?: string;
                    /** Format: date */
                    from?: string;
                    /**
                     * Format: date
                     * @description Included.
                     */
                    to?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReconciliationRun"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_import: {
        parameters: {
            query: {
                /** @example toss */
                gateway: "toss" | "portone";
                /**
                 * @description One day in Seoul. For several, give `from` and `to` instead.
                 * @example 2026-01-31
                 */
                date?: string;
                from?: string;
                /** @description Included. */
                to?: string;
                /** @description A column map, as JSON, for a layout that is not built in. */
                columns?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
                "text/csv": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReconciliationRun"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_runs: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReconciliationRun"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_mismatches: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description `HEALED` was no longer found by a later run. */
                status?: "OPEN" | "RESOLVED" | "HEALED";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Mismatch"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reconciliation_resolve: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "note": "확인했습니다"
                 *     }
                 */
                "application/json": {
                    /** @description What it was, and what was done about it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Mismatch"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Mismatches_resolve: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "note": "확인했습니다",
                 *       "ids": [
                 *         "FROM_AN_EARLIER_ANSWER"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @description What it was, and what was done about it. */
                    note: string;
                    ids?: string[];
                    matching?: {
                        /** @enum {string} */
                        gateway: "toss" | "portone";
                        /**
                         * Format: date
                         * @description By the time of the transaction, in Seoul.
                         */
                        from: string;
                        /** Format: date */
                        to: string;
                        /** @enum {string} */
                        kind?: "INTERNAL_ONLY" | "EXTERNAL_ONLY" | "AMOUNT_MISMATCH" | "CONTRADICTION";
                        /** @description Of the gateway order id. */
                        prefix?: string;
                    };
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: int64
                         * @description Those that were closed already do not count.
                         */
                        resolved: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Mismatches_listForeignIds: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ForeignOrderIds"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Mismatches_addForeignIds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "gateway": "toss",
                 *       "prefix": "POS-",
                 *       "note": "확인했습니다"
                 *     }
                 */
                "application/json": {
                    /** @enum {string} */
                    gateway: "toss" | "portone";
                    /** @description How the other system's order ids begin. Empty for every id that is not of Tongbo's form. */
                    prefix: string;
                    /** @description Which system it is. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignOrderIds"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Mismatches_removeForeignIds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Deposits_deposits: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                gateway?: "toss" | "portone";
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Deposit"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Deposits_transactions: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                /** @example toss */
                gateway: "toss" | "portone";
                /** @example 2026-01-31 */
                date: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["DepositTransaction"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Deposits_overdue: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                gateway?: "toss" | "portone";
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OverdueDeposit"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Deposits_overdueTotals: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OverdueTotals"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Deposits_import: {
        parameters: {
            query: {
                /** @example toss */
                gateway: "toss" | "portone";
                /** @description The day of the deposit, for a file that has no column for it. */
                date?: string;
                /** @description A column map, as JSON, where the transaction's labels are not the usual. */
                columns?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
                "text/csv": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DepositImport"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MonthEnd_payments: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                gateway?: "toss" | "portone";
                method?: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER";
                /** @description Orders with a line of this seller. Their amounts are shown whole. */
                sellerId?: string;
                /** @description Without it: every charge, whether or not it was refunded later. */
                status?: "IN_PROGRESS" | "UNKNOWN" | "WAITING_FOR_DEPOSIT" | "DONE" | "PARTIAL_CANCELED" | "CANCELED" | "ABORTED" | "EXPIRED";
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["PaymentSummary"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MonthEnd_refunds: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                gateway?: "toss" | "portone";
                method?: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER";
                /** @description Orders with a line of this seller. Their amounts are shown whole. */
                sellerId?: string;
                status?: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["RefundSummary"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MonthEnd_periods: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Period"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MonthEnd_obstacles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 2026-01 */
                month: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClosingObstacles"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_balances: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BalancesReport"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_vat: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VatReport"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_commission: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommissionReport"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_sellerSales: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SellerSalesReport"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_withholding: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WithholdingReport"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_csv: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path: {
                /** @example balances */
                name: "balances" | "vat" | "commission" | "seller-sales" | "withholding";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_xlsx: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
            };
            header?: never;
            path: {
                /** @example balances */
                name: "balances" | "vat" | "commission" | "seller-sales" | "withholding";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Reports_lines: {
        parameters: {
            query: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                /** @example OWN_SALE */
                kind: "OWN_SALE" | "SELLER_SALE" | "WITHHOLDING";
                sellerId?: string;
                tender?: "CARD" | "CASH_RECEIPT" | "OTHER";
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["TaxLine"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Books_post: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "date": "2026-01-31",
                 *       "note": "확인했습니다",
                 *       "lines": [
                 *         {
                 *           "account": "sales",
                 *           "debit": 1000
                 *         },
                 *         {
                 *           "account": "vat_payable",
                 *           "credit": 1000
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: date
                     * @description When it happened. If that month is closed, it counts on the first open day.
                     */
                    date: string;
                    note: string;
                    lines: {
                        /** @enum {string} */
                        account: "cash" | "gateway_receivable" | "buyer_receivable" | "vat_receivable" | "refunds_overpaid" | "escrow_held" | "seller_payable" | "dispute_reserve" | "refunds_payable" | "points_outstanding" | "wallet_outstanding" | "vat_payable" | "withholding_payable" | "opening_equity" | "sales" | "commission" | "gateway_fees" | "bank_fees" | "write_offs" | "point_expense" | "promotion_expense" | "seller_adjustments" | "goodwill_expense" | "dispute_losses";
                        /**
                         * Format: int64
                         * @default 0
                         */
                        debit?: number;
                        /**
                         * Format: int64
                         * @default 0
                         */
                        credit?: number;
                    }[];
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Books_close: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 2026-01 */
                month: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "note": "확인했습니다"
                 *     }
                 */
                "application/json": {
                    note: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WebhookEndpoint"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_add: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "url": "https://shop.example/hooks"
                 *     }
                 */
                "application/json": {
                    url: string;
                    /** @description Null stands for every type, also those that a later release adds. */
                    types?: components["schemas"]["EventType"][] | null;
                    description?: string | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookEndpointWithSecret"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookEndpoint"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_remove: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_change: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "paused": true
                 *     }
                 */
                "application/json": {
                    url?: string;
                    /** @description Null stands for every type, also those that a later release adds. */
                    types?: components["schemas"]["EventType"][] | null;
                    description?: string | null;
                    /** @description While it is paused, its events wait. None is lost. */
                    paused?: boolean;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookEndpoint"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_rotateSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /**
                     * @description How long the old secret signs beside the new one.
                     * @default 24
                     */
                    overlapHours?: number;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookEndpointWithSecret"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_sendTest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookDelivery"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_deliveries: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                status?: "SUCCEEDED" | "FAILED";
                orderNo?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WebhookDelivery"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    WebhookEndpoints_resend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
                /** @example FROM_AN_EARLIER_ANSWER */
                deliveryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {boolean} */
                        queued: true;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Overview_overview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Overview"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrderSearch_search: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                /** @description An order number or a reference, or its first 4 characters or more. Or a whole gateway order id, buyer id, payment key or approval number, or the customer's phone number or email address. */
                q?: string;
                /** @description Of the order's total, before refunds. Give both ends for one amount. */
                minAmount?: number;
                maxAmount?: number;
                status?: "PENDING_PAYMENT" | "PAYMENT_IN_PROGRESS" | "WAITING_FOR_DEPOSIT" | "PAID" | "CANCELED" | "EXPIRED" | "FAILED";
                /** @description Known once an order is charged or has a virtual account. */
                method?: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER";
                /** @description Orders with a line of this seller, paid or not. */
                sellerId?: string;
                buyerId?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OrderSummary"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrderSearch_timeline: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Without the hosted page's link, which is the buyer's. */
                        order: components["schemas"]["Order"];
                        /** @description As it stands now. */
                        cashReceipt: {
                            orderNo: string;
                            /** @enum {string} */
                            status: "WAITING_FOR_PAYMENT" | "PENDING" | "ISSUED" | "ISSUED_BY_GATEWAY" | "CANCELED" | "NOT_NEEDED" | "FAILED";
                            /** @enum {string} */
                            type: "PERSONAL" | "BUSINESS";
                            identityLast4: string;
                            /**
                             * Format: int64
                             * @description Of the receipt that Tongbo issued and that stands now. Zero while there is none.
                             */
                            amount: number;
                            /** Format: int64 */
                            taxFreeAmount: number;
                            issueNumber: string | null;
                            url: string | null;
                            /** Format: date-time */
                            issuedAt: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** @enum {string} */
                            gateway: "toss" | "portone";
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                        } | null;
                        /** @description The buyer was erased, and the customer is kept apart. */
                        customerRetained: boolean;
                        data: components["schemas"]["TimelineItem"][];
                        /** @enum {string|null} */
                        nextCursor: null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_unknown: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            id: string;
                            orderNo: string;
                            /** @enum {string|null} */
                            gateway: "toss" | "portone" | null;
                            gatewayOrderId: string;
                            paymentKey: string | null;
                            /** @enum {string} */
                            status: "IN_PROGRESS" | "UNKNOWN" | "WAITING_FOR_DEPOSIT" | "DONE" | "PARTIAL_CANCELED" | "CANCELED" | "ABORTED" | "EXPIRED";
                            /** Format: int64 */
                            amount: number;
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                        }[];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_pendingRefunds: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            id: string;
                            orderNo: string;
                            /** @enum {string|null} */
                            gateway: "toss" | "portone" | null;
                            /** @enum {string} */
                            cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
                            /** Format: int64 */
                            amount: number;
                            /** @description Another than `KRW` only for a compensation, whose amount is then in that currency. */
                            currency: string;
                            /** @enum {string} */
                            status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                            reason: string;
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                            /**
                             * @description Why this cancel in the gateway's console waits for an operator.
                             * @enum {string|null}
                             */
                            review: "GATEWAY_SHARE_GONE" | "LOST_REFUND" | null;
                            /** @description Set while only a person can tell whether the gateway made the cancel. `cancels` may be the refund's. */
                            doubt: {
                                /** @enum {string} */
                                kind: "LOOKALIKE" | "NO_ANSWER";
                                cancels: {
                                    transactionKey: string;
                                    /** Format: int64 */
                                    amount: number;
                                    reason: string;
                                    /** Format: date-time */
                                    at: string;
                                }[];
                            } | null;
                        }[];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_refundsInDoubt: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            id: string;
                            orderNo: string;
                            /** @enum {string|null} */
                            gateway: "toss" | "portone" | null;
                            /** @enum {string} */
                            cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
                            /** Format: int64 */
                            amount: number;
                            /** @description Another than `KRW` only for a compensation, whose amount is then in that currency. */
                            currency: string;
                            /** @enum {string} */
                            status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                            reason: string;
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                            /**
                             * @description Why this cancel in the gateway's console waits for an operator.
                             * @enum {string|null}
                             */
                            review: "GATEWAY_SHARE_GONE" | "LOST_REFUND" | null;
                            /** @description Set while only a person can tell whether the gateway made the cancel. `cancels` may be the refund's. */
                            doubt: {
                                /** @enum {string} */
                                kind: "LOOKALIKE" | "NO_ANSWER";
                                cancels: {
                                    transactionKey: string;
                                    /** Format: int64 */
                                    amount: number;
                                    reason: string;
                                    /** Format: date-time */
                                    at: string;
                                }[];
                            } | null;
                        }[];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_cancelsToReview: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            id: string;
                            orderNo: string;
                            /** @enum {string|null} */
                            gateway: "toss" | "portone" | null;
                            /** @enum {string} */
                            cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
                            /** Format: int64 */
                            amount: number;
                            /** @description Another than `KRW` only for a compensation, whose amount is then in that currency. */
                            currency: string;
                            /** @enum {string} */
                            status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                            reason: string;
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                            /**
                             * @description Why this cancel in the gateway's console waits for an operator.
                             * @enum {string|null}
                             */
                            review: "GATEWAY_SHARE_GONE" | "LOST_REFUND" | null;
                            /** @description Set while only a person can tell whether the gateway made the cancel. `cancels` may be the refund's. */
                            doubt: {
                                /** @enum {string} */
                                kind: "LOOKALIKE" | "NO_ANSWER";
                                cancels: {
                                    transactionKey: string;
                                    /** Format: int64 */
                                    amount: number;
                                    reason: string;
                                    /** Format: date-time */
                                    at: string;
                                }[];
                            } | null;
                        }[];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_refusedRefunds: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Refund"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_bouncedRefunds: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Refund"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_dismiss: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description Why nothing is owed. For the audit log. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refund"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_recover: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: int64
                         * @description Unknown payments and pending refunds, at most 500 of each.
                         */
                        checked: number;
                        /**
                         * Format: int64
                         * @description Payments whose outcome became known, and refunds whose money went back.
                         */
                        resolved: number;
                        /**
                         * Format: int64
                         * @description Refunds that ended as failed: their money did not go back.
                         */
                        failed: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_sync: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                orderNo: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_compensations: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            id: string;
                            orderNo: string;
                            /** @enum {string|null} */
                            gateway: "toss" | "portone" | null;
                            /** @enum {string} */
                            cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
                            /** Format: int64 */
                            amount: number;
                            /** @description Another than `KRW` only for a compensation, whose amount is then in that currency. */
                            currency: string;
                            /** @enum {string} */
                            status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                            reason: string;
                            /** Format: int64 */
                            retryCount: number;
                            lastError: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            nextAttemptAt: string | null;
                            /**
                             * @description Why this cancel in the gateway's console waits for an operator.
                             * @enum {string|null}
                             */
                            review: "GATEWAY_SHARE_GONE" | "LOST_REFUND" | null;
                            /** @description Set while only a person can tell whether the gateway made the cancel. `cancels` may be the refund's. */
                            doubt: {
                                /** @enum {string} */
                                kind: "LOOKALIKE" | "NO_ANSWER";
                                cancels: {
                                    transactionKey: string;
                                    /** Format: int64 */
                                    amount: number;
                                    reason: string;
                                    /** Format: date-time */
                                    at: string;
                                }[];
                            } | null;
                        }[];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operations_retry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /** @description Needed to return the deposit of a virtual account. A second operator must approve it. */
                    refundAccount?: components["schemas"]["RefundAccount"] | null;
                    /** @description For the audit log, and for the second operator. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        orderNo: string;
                        /** @enum {string|null} */
                        gateway: "toss" | "portone" | null;
                        /** @enum {string} */
                        cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY" | "DISPUTE" | "COMPENSATION";
                        /** Format: int64 */
                        amount: number;
                        /** @description Another than `KRW` only for a compensation, whose amount is then in that currency. */
                        currency: string;
                        /** @enum {string} */
                        status: "PENDING" | "DONE" | "FAILED" | "REVERSED";
                        reason: string;
                        /** Format: int64 */
                        retryCount: number;
                        lastError: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        nextAttemptAt: string | null;
                        /**
                         * @description Why this cancel in the gateway's console waits for an operator.
                         * @enum {string|null}
                         */
                        review: "GATEWAY_SHARE_GONE" | "LOST_REFUND" | null;
                        /** @description Set while only a person can tell whether the gateway made the cancel. `cancels` may be the refund's. */
                        doubt: {
                            /** @enum {string} */
                            kind: "LOOKALIKE" | "NO_ANSWER";
                            cancels: {
                                transactionKey: string;
                                /** Format: int64 */
                                amount: number;
                                reason: string;
                                /** Format: date-time */
                                at: string;
                            }[];
                        } | null;
                    };
                };
            };
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_forceCancel: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "orderNo": "FROM_AN_EARLIER_ANSWER",
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    orderNo: string;
                    /**
                     * Format: int64
                     * @description Without it and without `items`, all that remains.
                     */
                    amount?: number;
                    items?: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    /**
                     * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                     * @enum {string}
                     */
                    tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
                    reason: string;
                    refundAccount?: components["schemas"]["RefundAccount"];
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_settleDoubt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청",
                 *       "outcome": "NOT_MADE"
                 *     }
                 */
                "application/json": {
                    /**
                     * @description In place of `transactionKey`: ends any pending refund whose cancel no lookup shows, as done or as failed.
                     * @enum {string}
                     */
                    outcome?: "MADE" | "NOT_MADE";
                    /** @description That of the cancel which is the refund's own. Null if the gateway has made none: it is then sent anew. */
                    transactionKey?: string | null;
                    /** @description What the gateway's console or support said. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_adjust: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "buyerId": "u1",
                 *       "kind": "POINTS",
                 *       "amount": 10000,
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    buyerId: string;
                    /** @enum {string} */
                    kind: "POINTS" | "WALLET";
                    /**
                     * Format: int64
                     * @description Negative to take away.
                     */
                    amount: number;
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_markPaid: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description Such as the bank's reference. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_markFilePaid: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description Such as the bank's reference. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_markReturned: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description What the bank said. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "PENDING" | "APPROVED" | "REJECTED" | "WITHDRAWN";
                subject?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Approval"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_waiting: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The newest 1000. */
                        data: components["schemas"]["WaitingRequest"][];
                        /** @enum {string|null} */
                        nextCursor: null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_approve: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    note?: string;
                    /** @description That of the request as you saw it. Without it, you approve the facts that it was asked with. */
                    version?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_reject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    note?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Approvals_withdraw: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    note?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerRequests_send: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SellerRequests_adjust: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "sellerId": "boseong",
                 *       "amount": 10000,
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    sellerId: string;
                    /**
                     * Format: int64
                     * @description Negative for a penalty or an advertising fee.
                     */
                    amount: number;
                    /** @description The seller reads it in the statement. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RefundRequests_previewCancel: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "orderNo": "FROM_AN_EARLIER_ANSWER"
                 *     }
                 */
                "application/json": {
                    orderNo: string;
                    /**
                     * Format: int64
                     * @description Without it and without `items`, all that remains.
                     */
                    amount?: number;
                    items?: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    /**
                     * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                     * @enum {string}
                     */
                    tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundPreview"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RefundRequests_reassign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "items": [
                 *         {
                 *           "lineNo": 1,
                 *           "quantity": 1
                 *         }
                 *       ],
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @description They must come to what was canceled. For a cancel under review they may come to more, which goes back as points and wallet. */
                    items: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RefundRequests_previewReassignment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "items": [
                 *         {
                 *           "lineNo": 1,
                 *           "quantity": 1
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @description They must come to what was canceled. For a cancel under review they may come to more, which goes back as points and wallet. */
                    items: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundPreview"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RefundRequests_keep: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OutsideFacts_manualRefund: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "orderNo": "FROM_AN_EARLIER_ANSWER",
                 *       "reason": "고객 요청",
                 *       "transferReference": "0131-0001",
                 *       "amount": 10000
                 *     }
                 */
                "application/json": {
                    orderNo: string;
                    reason: string;
                    /** @description What the shop's bank calls the transfer. */
                    transferReference: string;
                    /**
                     * Format: int64
                     * @description Of all tenders. The transfer is the gateway's share of it.
                     */
                    amount?: number;
                    items?: {
                        lineNo: number;
                        /** @description With 0, `amount` is money off the line, and the goods stay. */
                        quantity: number;
                        /**
                         * Format: int64
                         * @description Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.
                         */
                        amount?: number;
                        /** @description False for units that cannot be sold again. */
                        restock?: boolean;
                    }[];
                    /** @description A refused refund or a failed compensation, which is booked as it stands. */
                    refundId?: string;
                    /**
                     * @description By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    /**
                     * @description By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.
                     * @enum {string}
                     */
                    tenderOrder?: "POINTS_FIRST" | "GATEWAY_FIRST" | "PROPORTIONAL";
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OutsideFacts_resend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "고객 요청",
                 *       "refundAccount": {
                 *         "bank": "신한",
                 *         "number": "110-123-456789",
                 *         "holder": "보성다원"
                 *       },
                 *       "transferReference": "0131-0001"
                 *     }
                 */
                "application/json": {
                    reason: string;
                    /** @description Where it goes this time. Only its masked form is kept. */
                    refundAccount: components["schemas"]["BankAccount"];
                    /** @description That of the transfer from the shop's own bank. Null if the gateway sends it again, which is followed. */
                    transferReference: string | null;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OutsideFacts_endPayment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "outcome": "NOT_CHARGED",
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /** @enum {string} */
                    outcome: "CHARGED" | "NOT_CHARGED";
                    /**
                     * @description How the buyer paid. Required for `CHARGED`.
                     * @enum {string}
                     */
                    method?: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER";
                    /** @description What the gateway's support said. */
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OutsideFacts_lowerDispute: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "amount": 10000,
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: int64
                     * @description What is still disputed.
                     */
                    amount: number;
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OutsideFacts_closeDispute: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "outcome": "WON",
                 *       "note": "확인했습니다"
                 *     }
                 */
                "application/json": {
                    /**
                     * @description A dispute that is lost can still be closed as won, which reverses it.
                     * @enum {string}
                     */
                    outcome: "WON" | "LOST";
                    note: string;
                    /**
                     * @description Of a loss. For a top-up, `SELLER` takes it from the wallet.
                     * @default SELLER
                     * @enum {string}
                     */
                    bearer?: "SELLER" | "PLATFORM";
                    /**
                     * Format: int64
                     * @description All that the gateway charges for this dispute. The platform bears it.
                     */
                    fee?: number;
                    /**
                     * Format: int64
                     * @description What was lost, if that is less than was disputed.
                     */
                    amount?: number;
                    /**
                     * @description An earlier cancel at the gateway of the same amount is taken to be this loss, unless this is true.
                     * @default false
                     */
                    separate?: boolean;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    DeadLetters_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only this listener's. */
                listener?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["DeadLetter"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    DeadLetters_retryAll: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    /** @description Only this listener's. */
                    listener?: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: int64 */
                        retried: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    DeadLetters_retry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 1 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: int64 */
                        retried: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    StoreKeys_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["StoreKey"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    StoreKeys_request: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "storefront",
                 *       "scopes": [
                 *         "orders",
                 *         "refunds"
                 *       ],
                 *       "reason": "고객 요청"
                 *     }
                 */
                "application/json": {
                    name: string;
                    scopes: ("orders" | "refunds" | "points" | "stock" | "sellers" | "subscriptions" | "events" | "privacy" | "any-buyer")[];
                    /**
                     * Format: int64
                     * @description The most points that it grants in a day in Seoul. With 0 it grants none.
                     */
                    dailyPointCap?: number | null;
                    reason: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Of the approval. */
                        id: string;
                        /** @description Shown this once. */
                        key: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    StoreKeys_revoke: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreKey"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    AuditLog_list: {
        parameters: {
            query?: {
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                limit?: number;
                cursor?: string;
                operator?: string;
                /** @description As an entry has it, such as `POST /payout-files`. */
                action?: string;
                target?: string;
                /** @description Traces an id: the entries that made it or name it, and the decisions on requests about it. A transfer file brings its payouts with it. */
                about?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["AuditLogEntry"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_current: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "minji",
                 *       "password": "choose a passphrase of your own"
                 *     }
                 */
                "application/json": {
                    name: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_giveCode: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "code": "123456"
                 *     }
                 */
                "application/json": {
                    code: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_beginEnrolment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description In base32, to type into an authenticator app. Shown this once. */
                        secret: string;
                        /** @description The same as an `otpauth://` address, for a QR code. */
                        uri: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_confirmEnrolment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "code": "123456"
                 *     }
                 */
                "application/json": {
                    code: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        session: components["schemas"]["Session"];
                        /** @description Shown this once. Each can take the place of a code, once. */
                        recoveryCodes: string[];
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "currentPassword": "your passphrase",
                 *       "newPassword": "choose a passphrase of your own"
                 *     }
                 */
                "application/json": {
                    currentPassword: string;
                    newPassword: string;
                };
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Operator"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_add: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "minji",
                 *       "role": "admin"
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @enum {string} */
                    role: "admin" | "support" | "finance" | "viewer";
                    password?: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        role: "admin" | "support" | "finance" | "viewer";
                        disabled: boolean;
                        hasPassword: boolean;
                        hasSecondFactor: boolean;
                        singleSignOn: {
                            workEmail: string | null;
                            /** @description Null until an account has signed in with the address. */
                            subjectId: string | null;
                        } | null;
                        /** @description Who gave the role or a way to sign in, through the console or the API. */
                        alsoCountsAs: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown this once. */
                        token: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_change: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "role": "support"
                 *     }
                 */
                "application/json": {
                    /** @enum {string} */
                    role?: "admin" | "support" | "finance" | "viewer";
                    /** @description Disabling also removes every way to sign in, the tokens and the sessions. */
                    disabled?: boolean;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Operator"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_setPassword: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "password": "choose a passphrase of your own"
                 *     }
                 */
                "application/json": {
                    password: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_resetSecondFactor: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "workEmail": "minji@shop.example"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: email
                     * @description The first account that signs in with it, verified, is linked.
                     */
                    workEmail?: string;
                    /** @description The account's `sub` claim, for a provider that verifies no address. */
                    subjectId?: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_unlink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_listTokens: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The first day, in Seoul. */
                from?: string;
                /** @description The last day, which is included. */
                to?: string;
                /** @description Downloads the whole list as a file, in place of one page. */
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OperatorToken"][];
                        nextCursor: string | null;
                    };
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_issueToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    label?: string;
                    /** Format: date-time */
                    expiresAt?: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        label: string | null;
                        /** @description Who issued it through the console or the API. */
                        alsoCountsAs: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        expiresAt: string | null;
                        /** @description Shown this once. */
                        token: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example minji */
                name: string;
                /** @example FROM_AN_EARLIER_ANSWER */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Metrics_scrape: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Health_live: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Health_ready: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Webhooks_toss: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {boolean} */
                        received: true;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Webhooks_portone: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {boolean} */
                        received: true;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
